package dev.narrows.translator.sql.syntax;

import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplConstants;
import org.apache.calcite.sql.parser.babel.Token;

/** Reads a statement's tokens from left to right. Words and marks are given in lower case. */
final class TokenCursor implements SqlBabelParserImplConstants {
  private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "table");

  private final String sql;
  private final Tokens tokens;
  private int position;

  TokenCursor(String sql) {
    this.sql = sql.startsWith("\uFEFF") ? sql.substring(1) : sql;
    this.tokens = Tokens.read(sql);
  }

  /** Passes these if they all come next. */
  boolean accept(String... expected) {
    for (int offset = 0; offset < expected.length; offset++) {
      if (!tokens.get(position + offset).image.equalsIgnoreCase(expected[offset])) {
        return false;
      }
    }
    position += expected.length;
    return true;
  }

  void require(String expected) {
    if (!accept(expected)) {
      throw unexpected();
    }
  }

  void requireEnd() {
    if (position < tokens.size()) {
      throw tokens.kind(position) == SEMICOLON ? TokenChecks.severalStatements() : unexpected();
    }
  }

  /** Whether the word is still to come. */
  boolean has(String word) {
    return IntStream.range(position, tokens.size()).mapToObj(tokens::word).anyMatch(word::equals);
  }

  boolean isAtQuery() {
    return QUERY_STARTS.contains(tokens.word(position)) || tokens.kind(position) == LPAREN;
  }

  /** Empty if the token that it passes is no word. */
  String nextWord() {
    return tokens.word(position++);
  }

  String name() {
    Token token = tokens.get(position);
    boolean isQuoted = token.kind == QUOTED_IDENTIFIER;
    if (!isQuoted && token.kind != IDENTIFIER && tokens.word(position).isEmpty()) {
      throw unexpected();
    }
    position++;
    return isQuoted ? unquoted(token.image) : token.image;
  }

  List<String> names(String separator) {
    List<String> names = new ArrayList<>();
    do {
      names.add(name());
    } while (accept(separator));
    return List.copyOf(names);
  }

  /** A string, a number or a name, as text. */
  String value() {
    if (tokens.kind(position) == QUOTED_STRING) {
      return unquoted(tokens.get(position++).image);
    }
    String sign = accept("-") ? "-" : accept("+") ? "+" : "";
    int kind = tokens.kind(position);
    if (kind == UNSIGNED_INTEGER_LITERAL || kind == DECIMAL_NUMERIC_LITERAL) {
      return sign + tokens.get(position++).image;
    }
    return sign + name();
  }

  /** All the text that is left, after the prefix. It keeps its lines, and its columns if it can. */
  String rest(String prefix) {
    if (position >= tokens.size()) {
      throw unexpected();
    }
    Token first = tokens.get(position);
    position = tokens.size();
    int lineStart = 0;
    for (int line = 1; line < first.beginLine; lineStart++) {
      char character = sql.charAt(lineStart);
      if (character == '\n' || (character == '\r' && !sql.startsWith("\n", lineStart + 1))) {
        line++;
      }
    }
    int indent = first.beginColumn - 1;
    int room = first.beginLine == 1 ? Math.max(0, indent - prefix.length()) : indent;
    return prefix
        + "\n".repeat(first.beginLine - 1)
        + " ".repeat(room)
        + sql.substring(lineStart + indent);
  }

  private Fault unexpected() {
    return Tokens.unexpected(tokens.get(position));
  }

  private static String unquoted(String image) {
    String mark = image.substring(0, 1);
    return image.substring(1, image.length() - 1).replace(mark + mark, mark);
  }
}
