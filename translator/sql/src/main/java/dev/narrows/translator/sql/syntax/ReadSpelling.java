package dev.narrows.translator.sql.syntax;

import com.google.common.collect.ImmutableMap;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.parser.babel.Token;

/**
 * Turns a call such as {@code read_csv('path', delim = ';')}, under DuckDB's names, into one of
 * nothing but strings: the parts of a name as {@link FileReferences} has them.
 */
final class ReadSpelling extends TokenPass {
  private static final Map<String, String> FORMATS =
      ImmutableMap.<String, String>builder()
          .put("read_parquet", "parquet")
          .put("parquet_scan", "parquet")
          .put("read_csv", "csv")
          .put("read_csv_auto", "csv")
          .put("read_json", "json")
          .put("read_json_auto", "json")
          .put("read_ndjson", "json")
          .put("read_orc", "orc")
          .put("read_arrow", "arrow")
          .put("delta_scan", "delta")
          .buildOrThrow();

  private String function = "";

  ReadSpelling(Tokens input) {
    super(input);
  }

  static boolean isRead(String function) {
    return FORMATS.containsKey(function);
  }

  @Override
  boolean respell() {
    if (!isRead(word(0)) || kind(1) != LPAREN || isName()) {
      return false;
    }
    function = word(0);
    output.addAll(List.of(token(0), token(1)));
    position += 2;
    addString(string("one path or glob in single quotes"));
    addOption("format", Objects.requireNonNull(FORMATS.get(function)));
    while (accept(COMMA)) {
      option();
    }
    if (kind(0) != RPAREN) {
      throw expected("options such as header = true");
    }
    return false;
  }

  static String unquoted(Token string) {
    return string.image.substring(1, string.image.length() - 1).replace("''", "'");
  }

  private void option() {
    String name = word(0);
    if (name.isEmpty()) {
      throw expected("options such as header = true");
    }
    position++;
    if (!accept(NAMED_ARGUMENT_ASSIGNMENT)) {
      accept(COLON);
      expect(EQ, "= after the name of an option");
    }
    if (!accept(LBRACE)) {
      addOption(name, constant());
      return;
    }
    do {
      String column = string("columns such as {'zip': 'varchar'}");
      expect(COLON, "columns such as {'zip': 'varchar'}");
      addOption(name + "." + column, constant());
    } while (accept(COMMA));
    expect(RBRACE, "columns such as {'zip': 'varchar'}");
  }

  private String constant() {
    return switch (kind(0)) {
      case TRUE, FALSE, UNSIGNED_INTEGER_LITERAL -> input.get(position++).image;
      default -> string("a string, a whole number, true or false as the value of an option");
    };
  }

  private String string(String expectation) {
    expect(QUOTED_STRING, expectation);
    return unquoted(token(-1));
  }

  private void addOption(String name, String value) {
    for (String part : List.of(name, FileReferences.VALUE_MARK + value)) {
      add(COMMA, ",");
      addString(part);
    }
  }

  private void addString(String text) {
    add(QUOTED_STRING, "'" + text.replace("'", "''") + "'");
  }

  private boolean accept(int kind) {
    if (kind(0) != kind) {
      return false;
    }
    position++;
    return true;
  }

  private void expect(int kind, String expectation) {
    if (!accept(kind)) {
      throw expected(expectation);
    }
  }

  private Fault expected(String expectation) {
    Token found = token(0);
    return Fault.invalid(function + " takes " + expectation).at(found.beginLine, found.beginColumn);
  }
}
