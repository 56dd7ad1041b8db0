package dev.narrows.translator.sql;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the values and comments out of SQL, so that it can be logged. */
public final class Redaction {
  private static final int MOST_CHARACTERS = 2_000;

  /** A quoted name, a word, a string, a number, a line's comment, space, or any other character. */
  private static final Pattern PIECE =
      Pattern.compile(
          """
          (?<name> "[^"]*+" | [\\p{L}_][\\p{L}\\p{N}_]*+(?!') | \\$\\d++ )
          | (?<value> [eE]'(?:[^'\\\\]++|\\\\.|'')*+'? | \\p{L}?(?:'[^']*+'?)++ | \\.?\\d[\\w.]*+ )
          | (?<space> (?:\\s++|--[^\\r\\n]*+)++ )
          | (?<comment> /\\* )
          | (?<unknown> [$"] )
          | [\\p{L}\\p{N}_]++ | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

  private static final CharMatcher QUOTES = CharMatcher.anyOf("'\"`‘’“”«»„");

  private Redaction() {}

  /** One line, with {@code ?} for each literal. */
  public static String of(String sql) {
    StringBuilder safe = new StringBuilder();
    Matcher piece = PIECE.matcher(sql);
    int position = 0;
    while (safe.length() < MOST_CHARACTERS && piece.region(position, sql.length()).lookingAt()) {
      // What follows a dollar quote or an open quote may all be a value.
      if (piece.start("unknown") >= 0) {
        break;
      }
      boolean isComment = piece.start("comment") >= 0;
      position = isComment ? endOfComment(sql, position) : piece.end();
      if (isComment || piece.start("space") >= 0) {
        safe.append(' ');
      } else {
        safe.append(piece.start("value") >= 0 ? "?" : piece.group());
      }
    }
    safe.setLength(Math.min(safe.length(), MOST_CHARACTERS));
    return safe.toString().strip() + (position < sql.length() ? " ..." : "");
  }

  /** For a text that could not be parsed, in which a stray quote may turn values into words. */
  public static String ofFaulty(String sql) {
    int quote = QUOTES.indexIn(sql);
    return quote < 0 ? of(sql) : of(sql.substring(0, quote)) + " ...";
  }

  /** Comments nest. */
  private static int endOfComment(String sql, int start) {
    Matcher marks = COMMENT_MARK.matcher(sql).region(start, sql.length());
    for (int depth = 0; marks.find(); ) {
      depth += marks.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return marks.end();
      }
    }
    return sql.length();
  }
}
