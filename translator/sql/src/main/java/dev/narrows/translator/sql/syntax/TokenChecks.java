package dev.narrows.translator.sql.syntax;

import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplConstants;
import org.apache.calcite.sql.parser.babel.Token;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, before parsing, what would exhaust the parser, and what it would misread or report only
 * as a syntax error.
 */
final class TokenChecks implements SqlBabelParserImplConstants {
  static final int MAX_NESTING = 200;
  private static final int MAX_NUMBER_CHARACTERS = 1_000;

  /** Calcite orders the operators of one expression in quadratic time. */
  private static final int MAX_EXPRESSION_TOKENS = 50_000;

  private static final Set<String> STATEMENTS =
      Set.of(
          "alter",
          "analyze",
          "begin",
          "call",
          "commit",
          "copy",
          "create",
          "delete",
          "describe",
          "discard",
          "drop",
          "explain",
          "grant",
          "insert",
          "merge",
          "reset",
          "revoke",
          "rollback",
          "set",
          "show",
          "truncate",
          "update",
          "upsert",
          "use");

  private final Tokens tokens;
  private final Deque<Integer> enclosingLengths = new ArrayDeque<>();
  private int expressionLength;

  private TokenChecks(Tokens tokens) {
    this.tokens = tokens;
  }

  static void check(Tokens tokens) {
    TokenChecks checks = new TokenChecks(tokens);
    for (int index = 0; index < tokens.size(); index++) {
      try {
        checks.checkSize(index);
        checks.checkFeature(index);
      } catch (Fault fault) {
        Token token = tokens.get(index);
        throw fault.at(token.beginLine, token.beginColumn);
      }
    }
  }

  static Fault severalStatements() {
    return Fault.unsupported("more than one statement", "send one query at a time");
  }

  private void checkSize(int index) {
    switch (tokens.kind(index)) {
      case LPAREN, LBRACKET, LBRACE, CASE -> {
        enclosingLengths.push(expressionLength);
        expressionLength = 0;
        if (enclosingLengths.size() > MAX_NESTING) {
          throw Fault.limit("parentheses and CASE nest more than " + MAX_NESTING + " deep");
        }
      }
      case RPAREN, RBRACKET, RBRACE, END ->
          expressionLength = enclosingLengths.isEmpty() ? 0 : enclosingLengths.pop();
      case COMMA, WHEN, SELECT -> expressionLength = 0;
      case UNSIGNED_INTEGER_LITERAL, DECIMAL_NUMERIC_LITERAL, APPROX_NUMERIC_LITERAL -> {
        if (tokens.get(index).image.length() > MAX_NUMBER_CHARACTERS) {
          throw Fault.limit("a number is longer than " + MAX_NUMBER_CHARACTERS + " characters");
        }
      }
      default -> {}
    }
    if (++expressionLength > MAX_EXPRESSION_TOKENS) {
      throw Fault.limit("an expression has more than " + MAX_EXPRESSION_TOKENS + " tokens");
    }
  }

  private void checkFeature(int index) {
    String word = tokens.word(index);
    if (index == 0 && STATEMENTS.contains(word)) {
      throw Fault.unsupported(word.toUpperCase(Locale.ROOT), "only queries are accepted");
    }
    if (ParameterNumbers.isDollarQuote(tokens.get(index))) {
      throw Fault.unsupported("a string in dollar quotes");
    }
    if (tokens.kind(index) == SEMICOLON) {
      throw severalStatements();
    }
    if (tokens.kind(index) == QUOTE || tokens.kind(index) == DOUBLE_QUOTE) {
      throw Fault.syntax("syntax error: a quotation mark that is never closed");
    }
    checkNumber(index);
    String feature = unsupportedFeature(word, index);
    if (feature != null) {
      throw Fault.unsupported(feature);
    }
  }

  /** Calcite would read 1_000 and 0x1F as a number and its alias. */
  private void checkNumber(int index) {
    Token number = tokens.get(index);
    Token next = tokens.get(index + 1);
    boolean isNumber =
        number.kind == UNSIGNED_INTEGER_LITERAL || number.kind == DECIMAL_NUMERIC_LITERAL;
    if (isNumber
        && next.kind == IDENTIFIER
        && next.beginLine == number.endLine
        && next.beginColumn == number.endColumn + 1) {
      throw Fault.syntax("syntax error: a number runs into " + Tokens.quote(next));
    }
  }

  private @Nullable String unsupportedFeature(String word, int index) {
    String next = tokens.word(index + 1);
    return switch (word) {
      case "for" ->
          next.equals("update") || next.equals("share") ? "row locking (FOR UPDATE)" : null;
      case "asof", "positional" ->
          next.equals("join") ? word.toUpperCase(Locale.ROOT) + " JOIN" : null;
      case "search" ->
          next.equals("depth") || next.equals("breadth") ? "SEARCH in a recursive query" : null;
      case "cycle" ->
          tokens.kind(index - 1) == RPAREN
                  && !next.isEmpty()
                  && (tokens.kind(index + 2) == SET || tokens.word(index + 4).equals("set"))
              ? "CYCLE in a recursive query"
              : null;
      case "collate" ->
          tokens.get(index + 1).image.matches("\"(C|POSIX)\"")
              ? null
              : "a collation other than \"C\"";
      case "name" ->
          tokens.kind(index - 1) == BY && Set.of(UNION, ALL).contains(tokens.kind(index - 2))
              ? "UNION BY NAME"
              : null;
      default -> null;
    };
  }
}
