package dev.narrows.executor.function.regex;

/** The dialects of regular expressions. */
enum Syntax {
  /** Substrait's. Of the matches that start first, the one that backtracking would find wins. */
  ICU,
  /** Of the matches that start first, the longest wins; or the shortest, if the pattern says so. */
  POSTGRES,
  /** DuckDB's. It chooses as ICU does, and its classes such as {@code \w} have only ASCII. */
  RE2,
  /** As much of Java's as {@link JavaSubset} allows. It chooses as ICU does. */
  JAVA,
  /** The same before Java 19, when {@code \b} knew the letters of all scripts. */
  JAVA_17;

  boolean isJava() {
    return this == JAVA || this == JAVA_17;
  }

  /** Whether CR LF is one line break, and {@code $} holds before a break that ends the text. */
  boolean hasUnicodeLines() {
    return this == ICU || isJava();
  }

  boolean endsLine(int codePoint) {
    return switch (codePoint) {
      case '\n' -> true;
      case 0x0B, '\f' -> this == ICU;
      case '\r', 0x85, 0x2028, 0x2029 -> hasUnicodeLines();
      default -> false;
    };
  }

  boolean isInWord(int codePoint) {
    if (codePoint < 0x80 || this == RE2 || this == JAVA) {
      return codePoint < 0x80 && (codePoint == '_' || Character.isLetterOrDigit(codePoint));
    }
    if (this == JAVA_17) {
      return Character.isLetterOrDigit(codePoint);
    }
    return Character.isAlphabetic(codePoint)
        || Character.isDigit(codePoint)
        || (this == ICU && joinsLetters(codePoint));
  }

  private static boolean joinsLetters(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.CONNECTOR_PUNCTUATION ->
          true;
      default -> codePoint == 0x200C || codePoint == 0x200D;
    };
  }
}
