package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.Cancellation;
import java.util.Map;

/** A condition on the characters beside a position. */
record Boundary(Kind kind, Syntax syntax) implements Node.Condition {
  enum Kind {
    TEXT_START,
    TEXT_END,
    /** The end, or a line break that only the end follows. */
    LAST_LINE_END,
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END,
    WORD_EDGE,
    NO_WORD_EDGE
  }

  private static final Map<String, Kind> POSTGRES_SPELLINGS =
      Map.of(
          "\\A",
          Kind.TEXT_START,
          "\\Z",
          Kind.TEXT_END,
          "\\m",
          Kind.WORD_START,
          "\\M",
          Kind.WORD_END,
          "\\y",
          Kind.WORD_EDGE,
          "\\Y",
          Kind.NO_WORD_EDGE,
          "[[:<:]]",
          Kind.WORD_START,
          "[[:>:]]",
          Kind.WORD_END);
  private static final Map<String, Kind> OTHER_SPELLINGS =
      Map.of(
          "\\A",
          Kind.TEXT_START,
          "\\z",
          Kind.TEXT_END,
          "\\Z",
          Kind.LAST_LINE_END,
          "\\b",
          Kind.WORD_EDGE,
          "\\B",
          Kind.NO_WORD_EDGE);

  /** How a syntax writes those that no flag changes. */
  static Map<String, Kind> spellings(Syntax syntax) {
    return syntax == Syntax.POSTGRES ? POSTGRES_SPELLINGS : OTHER_SPELLINGS;
  }

  /** Whether it can hold only at an end of the text. */
  boolean isOuter() {
    return kind == Kind.TEXT_START || kind == Kind.TEXT_END;
  }

  boolean holds(Subject subject, int position) {
    boolean atStart = position == subject.start();
    boolean atEnd = position == subject.end();
    if (isOuter()) {
      return kind == Kind.TEXT_START ? atStart : atEnd;
    }
    int before = atStart ? 0 : subject.codePointAt(subject.previous(position));
    int after = atEnd ? 0 : subject.codePointAt(position);
    boolean splitsBreak = syntax.hasUnicodeLines() && before == '\r' && after == '\n';
    return switch (kind) {
      case LINE_START ->
          atStart
              ? !(atEnd && syntax.isJava())
              : syntax.endsLine(before) && !splitsBreak && !(atEnd && syntax.hasUnicodeLines());
      case LINE_END -> atEnd || (syntax.endsLine(after) && !splitsBreak);
      case LAST_LINE_END ->
          atEnd
              || (syntax.endsLine(after)
                  && !splitsBreak
                  && afterBreak(subject, position) == subject.end());
      case WORD_START -> !syntax.isInWord(before) && syntax.isInWord(after);
      case WORD_END -> syntax.isInWord(before) && !syntax.isInWord(after);
      default ->
          (isInWord(before, subject, position) != isInWord(after, subject, position))
              == (kind == Kind.WORD_EDGE);
    };
  }

  /** In Java a mark beside this position belongs to a word if it sits on a letter or digit. */
  private boolean isInWord(int codePoint, Subject subject, int position) {
    if (!syntax.isJava() || !isMark(codePoint)) {
      return syntax.isInWord(codePoint);
    }
    int base = codePoint;
    for (int offset = position; offset > subject.start() && isMark(base); ) {
      Cancellation.check();
      offset = subject.previous(offset);
      base = subject.codePointAt(offset);
    }
    return Character.isBmpCodePoint(base) && Character.isLetterOrDigit(base);
  }

  private static boolean isMark(int codePoint) {
    return codePoint >= 0x80 && Character.getType(codePoint) == Character.NON_SPACING_MARK;
  }

  private static int afterBreak(Subject subject, int position) {
    int next = subject.next(position);
    boolean isPair =
        subject.data()[position] == '\r' && next < subject.end() && subject.data()[next] == '\n';
    return isPair ? next + 1 : next;
  }
}
