package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches by {@code java.util.regex}. That may take exponential time, so it can be cancelled. */
public final class JdkMatches implements Matches {
  private static final int READS_BETWEEN_CHECKS = 1 << 16;

  private final Characters characters = new Characters();
  private final Matcher matcher;
  private Text text = Text.empty();

  /** The last index in the string that was turned into an offset, and that offset. */
  private int knownIndex;

  private int knownOffset;

  private static final class Characters implements CharSequence {
    String string = "";
    private int reads;

    @Override
    public char charAt(int index) {
      if (++reads % READS_BETWEEN_CHECKS == 0) {
        Cancellation.check();
      }
      return string.charAt(index);
    }

    @Override
    public int length() {
      return string.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return string.substring(start, end);
    }

    @Override
    public String toString() {
      return string;
    }
  }

  JdkMatches(Pattern pattern) {
    matcher = pattern.matcher("");
  }

  JdkMatches on(Text newText) {
    text = newText;
    characters.string = newText.toString();
    matcher.reset(characters);
    knownIndex = 0;
    knownOffset = newText.start();
    return this;
  }

  @Override
  public boolean next() {
    try {
      return matcher.find();
    } catch (StackOverflowError _) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "A regular expression repeats a group too many times");
    }
  }

  @Override
  public int start(int group) {
    int index = matcher.start(group);
    return index < 0 ? Regex.ABSENT : offsetOf(index);
  }

  @Override
  public int end(int group) {
    return offsetOf(matcher.end(group));
  }

  /** Unlike its offsets, this is known of a group that lies inside a surrogate pair. */
  public boolean isEmpty(int group) {
    return matcher.start(group) == matcher.end(group);
  }

  /** The text with every match replaced as the template says, in the JDK's syntax. */
  public String replaceAll(String template) {
    StringBuilder result = new StringBuilder();
    try {
      while (next()) {
        matcher.appendReplacement(result, template);
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException invalid) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "The replacement is not valid: " + invalid.getMessage());
    }
    return matcher.appendTail(result).toString();
  }

  private int offsetOf(int index) {
    String string = characters.string;
    if (string.length() == text.length()) {
      return text.start() + index;
    }
    while (knownIndex > index) {
      knownIndex -= Character.charCount(string.codePointBefore(knownIndex));
      knownOffset = text.previous(knownOffset);
    }
    while (knownIndex < index) {
      knownIndex += Character.charCount(string.codePointAt(knownIndex));
      knownOffset = text.next(knownOffset);
    }
    if (knownIndex != index) {
      throw QueryException.unsupported("A match that parts a surrogate pair");
    }
    return knownOffset;
  }
}
