package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.text.LetterCase;
import dev.narrows.generator.ScalarFunction;
import java.util.Locale;

/**
 * Unicode's full case mappings, in no locale, as Spark takes them from ICU. Spark's ICU and our JDK
 * each have Unicode 16 or 17, so the few characters on which those two differ fail.
 */
final class FullCase {
  private static final int DOTTED_CAPITAL_I = 0x130;
  private static final int DOT_ABOVE = 0x307;
  private static final int CAPITAL_SIGMA = 0x3A3;
  private static final int FINAL_SIGMA = 0x3C2;
  private static final int IOTA_BELOW = 0x345;
  private static final int PHARYNGEAL_FRICATIVE = 0x295;

  /** Punctuation that may stand inside a word. */
  private static final String WITHIN_WORDS =
      "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

  private FullCase() {}

  @ScalarFunction("spark_upper(string) -> string")
  static void upper(Text text, TextWriter writer, Failures failures) {
    if (LetterCase.flipAsciiLetters(text, 'a', writer)) {
      return;
    }
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = settledAt(text, offset, failures);
      if (mayExpand(codePoint)) {
        writer.append(Character.toString(codePoint).toUpperCase(Locale.ROOT));
      } else {
        writer.appendCodePoint(Character.toUpperCase(codePoint));
      }
    }
  }

  @ScalarFunction("spark_lower(string) -> string")
  static void lower(Text text, TextWriter writer, Failures failures) {
    if (LetterCase.flipAsciiLetters(text, 'A', writer)) {
      return;
    }
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      appendLower(text, offset, writer, failures);
    }
  }

  /** Only a space parts words. */
  @ScalarFunction("spark_initcap(string) -> string")
  static void capitalizeWords(Text text, TextWriter writer, Failures failures) {
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      if (offset == text.start() || text.data()[offset - 1] == ' ') {
        appendTitle(settledAt(text, offset, failures), writer, failures);
      } else {
        appendLower(text, offset, writer, failures);
      }
    }
  }

  private static void appendLower(Text text, int offset, TextWriter writer, Failures failures) {
    int codePoint = settledAt(text, offset, failures);
    if (codePoint == CAPITAL_SIGMA && endsWord(text, offset, failures)) {
      writer.appendCodePoint(FINAL_SIGMA);
    } else {
      writer.appendCodePoint(Character.toLowerCase(codePoint));
    }
    if (codePoint == DOTTED_CAPITAL_I) {
      writer.appendCodePoint(DOT_ABOVE);
    }
  }

  /** Of the letters that a ligature becomes, the first is a capital. */
  private static void appendTitle(int codePoint, TextWriter writer, Failures failures) {
    String capitals =
        mayExpand(codePoint) ? Character.toString(codePoint).toUpperCase(Locale.ROOT) : "";
    if (codePoint == IOTA_BELOW) {
      writer.appendCodePoint(codePoint);
    } else if (capitals.length() < 2) {
      writer.appendCodePoint(Character.toTitleCase(codePoint));
    } else if (Character.isUpperCase(capitals.charAt(0)) && !capitals.endsWith("\u0399")) {
      writer.appendCodePoint(capitals.charAt(0));
      writer.append(capitals.substring(1).toLowerCase(Locale.ROOT));
    } else {
      // The JDK lacks the title forms of the letters with an iota below.
      failures.mark(Failure.UNSETTLED);
    }
  }

  /** Whether its upper case may be several characters. */
  private static boolean mayExpand(int codePoint) {
    return switch (codePoint) {
      case 0xDF, 0x149, 0x1F0, 0x390, 0x3B0, 0x587 -> true;
      default ->
          (codePoint >= 0x1E96 && codePoint <= 0x1E9A)
              || (codePoint >= 0x1F50 && codePoint <= 0x1FFC)
              || (codePoint >= 0xFB00 && codePoint <= 0xFB17);
    };
  }

  /** The code point, unless Unicode 17 gave it a case partner. */
  private static int settledAt(Text text, int offset, Failures failures) {
    int codePoint = text.codePointAt(offset);
    if ((codePoint >= 0xA7CE && codePoint <= 0xA7D5)
        || (codePoint >= 0x16EA0 && codePoint <= 0x16EDF)) {
      failures.mark(Failure.UNSETTLED);
    }
    return codePoint;
  }

  /** Whether a letter with case comes before, and none after, with marks left out of account. */
  private static boolean endsWord(Text text, int offset, Failures failures) {
    int before = offset;
    do {
      before = text.previous(before);
    } while (before >= text.start() && isIgnored(text.codePointAt(before), failures));
    int after = text.next(offset);
    while (after < text.end() && isIgnored(text.codePointAt(after), failures)) {
      after = text.next(after);
    }
    return before >= text.start()
        && hasCase(text.codePointAt(before))
        && !(after < text.end() && hasCase(text.codePointAt(after)));
  }

  private static boolean hasCase(int codePoint) {
    return Character.isLowerCase(codePoint)
        || Character.isUpperCase(codePoint)
        || Character.isTitleCase(codePoint);
  }

  /** Each version of Unicode adds marks, but not to the blocks that Greek text draws on. */
  private static boolean isIgnored(int codePoint, Failures failures) {
    boolean isMark =
        switch (Character.getType(codePoint)) {
          case Character.NON_SPACING_MARK,
              Character.ENCLOSING_MARK,
              Character.FORMAT,
              Character.MODIFIER_LETTER,
              Character.MODIFIER_SYMBOL ->
              true;
          default -> false;
        };
    boolean isOldBlock = codePoint < 0x800 || (codePoint >= 0x1F00 && codePoint < 0x2070);
    if (codePoint == PHARYNGEAL_FRICATIVE
        || (!isOldBlock && (isMark || !Character.isDefined(codePoint)))) {
      failures.mark(Failure.UNSETTLED);
    }
    return isMark || WITHIN_WORDS.indexOf(codePoint) >= 0;
  }
}
