package dev.narrows.cli.script;

import java.util.Locale;

/**
 * A piece of SQL text. The texts of all the tokens, joined, are the whole.
 *
 * @param isClosed false for a string, a quoted name or a comment whose end is missing
 */
public record Token(Kind kind, String text, boolean isClosed) {
  /** As much as is needed to find a statement's end and the names in it. */
  public enum Kind {
    SPACE,
    COMMENT,
    WORD,
    QUOTED_NAME,
    STRING,
    SYMBOL,
    /** From a backslash to the end of its line. */
    COMMAND
  }

  public boolean isBlank() {
    return kind == Kind.SPACE || kind == Kind.COMMENT;
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** A word in lower case, or a symbol. Empty for anything else. */
  public String keyword() {
    return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toLowerCase(Locale.ROOT) : "";
  }

  /** The name that a word or a quoted name stands for. */
  public String name() {
    return kind == Kind.QUOTED_NAME
        ? text.substring(1, text.length() - (isClosed ? 1 : 0)).replace("\"\"", "\"")
        : text;
  }
}
