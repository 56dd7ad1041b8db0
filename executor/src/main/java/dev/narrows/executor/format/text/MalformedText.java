package dev.narrows.executor.format.text;

/** A fault in a piece of text, which does not know where in its file the piece lies. */
public final class MalformedText extends RuntimeException {
  private static final int SHOWN_CHARACTERS = 60;

  private final long line;

  /** Lines count from 1. The message continues "line 7 ". */
  public MalformedText(long line, String message) {
    super(message, null, false, false);
    this.line = line;
  }

  /** A value that its column's type cannot hold. */
  public static MalformedText misfit(long line, String value, String column, String reason) {
    String shown = com.google.common.base.Ascii.truncate(value, SHOWN_CHARACTERS, "...");
    return new MalformedText(
        line, "has '%s' in the column %s, %s".formatted(shown, column, reason));
  }

  long line() {
    return line;
  }
}
