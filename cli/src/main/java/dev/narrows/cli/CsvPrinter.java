package dev.narrows.cli;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Prints CSV as PostgreSQL does: a header, nothing for NULL, and two quotes for empty text. */
final class CsvPrinter implements ResultPrinter {
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",;\t\"\r\n").precomputed();

  /**
   * Where a formula could start. A spreadsheet that splits fields at a semicolon or a tab ignores
   * our quotes, and some drop spaces. The apostrophe is among the signs so that this can be undone.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?<=^|[;\t\r\n])(?=[ \"]*[=+\\-@＝＋－＠'])|^(?=[\t\r\n])");

  private final OutputStream out;
  private final boolean defusesFormulas;
  private final StringBuilder lines = new StringBuilder();

  CsvPrinter(OutputStream out, boolean defusesFormulas) {
    this.out = out;
    this.defusesFormulas = defusesFormulas;
  }

  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    // A query that fails at once prints nothing, not even the header.
    boolean more = next.getAsBoolean();
    List<FieldVector> columns = batch.getFieldVectors();
    for (int column = 0; column < columns.size(); column++) {
      lines.append(column == 0 ? "" : ",");
      appendText(columns.get(column).getName());
    }
    lines.append('\n');
    flush();
    for (; more; more = next.getAsBoolean()) {
      for (int row = 0; row < batch.getRowCount(); row++) {
        appendRow(batch.getFieldVectors(), row);
      }
      flush();
    }
  }

  private void appendRow(List<FieldVector> columns, int row) {
    for (int index = 0; index < columns.size(); index++) {
      lines.append(index == 0 ? "" : ",");
      FieldVector column = columns.get(index);
      String value = ValueText.of(column, row);
      if (value != null && ValueText.isNumber(column)) {
        lines.append(value);
      } else if (value != null) {
        appendText(value);
      }
    }
    lines.append('\n');
  }

  private void appendText(String value) {
    boolean isPlain =
        !value.isEmpty()
            && Character.isLetterOrDigit(value.charAt(0))
            && NEEDS_QUOTES.matchesNoneOf(value);
    if (isPlain) {
      lines.append(value);
      return;
    }
    String text = defusesFormulas ? FORMULA.matcher(value).replaceAll("'") : value;
    if (text.isEmpty() || NEEDS_QUOTES.matchesAnyOf(text)) {
      lines.append('"').append(text.replace("\"", "\"\"")).append('"');
    } else {
      lines.append(text);
    }
  }

  private void flush() throws IOException {
    out.write(lines.toString().getBytes(StandardCharsets.UTF_8));
    out.flush();
    lines.setLength(0);
  }
}
