package dev.narrows.cli;

import dev.narrows.cli.layout.TableLayout;
import dev.narrows.cli.layout.TableLayout.Column;
import dev.narrows.cli.layout.TableLayout.Style;
import dev.narrows.cli.layout.TextWidth;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;

/** Prints aligned columns. The first rows set the widths, so that a large result can stream. */
final class TablePrinter implements ResultPrinter {
  private static final int MEASURED_ROWS = 1000;

  private final Writer out;
  private final OptionalInt screenWidth;

  /** Without a screen, nothing is cut or left out. */
  TablePrinter(Writer out, OptionalInt screenWidth) {
    this.out = out;
    this.screenWidth = screenWidth;
  }

  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    List<String> names = ShownText.names(batch);
    List<Column> columns = new ArrayList<>();
    for (Field field : batch.getSchema().getFields()) {
      columns.add(new Column(style(field), TextWidth.of(names.get(columns.size())), 0));
    }
    List<List<String>> rows = new ArrayList<>();
    boolean more = read(batch, next, rows);
    TableLayout layout = measure(columns, rows);
    if (rows.size() == 1 && layout.columnsLeftOut() > 0) {
      new VerticalPrinter(out, screenWidth).printRow(1, names, rows.getFirst());
      out.flush();
      return;
    }
    out.write(layout.header(names));
    while (!rows.isEmpty()) {
      for (List<String> row : rows) {
        out.write(layout.line(row));
      }
      out.flush();
      rows.clear();
      more = more && read(batch, next, rows);
      // On a screen, later rows that need other widths get a header of their own.
      TableLayout needed = screenWidth.isPresent() ? measure(columns, rows) : layout;
      if (!needed.equals(layout)) {
        layout = needed;
        out.write(layout.header(names));
      }
    }
    if (layout.columnsLeftOut() > 0) {
      out.write(
          "(%s of %s columns shown; the vertical format shows all)\n"
              .formatted(layout.widths().size(), columns.size()));
    }
    out.flush();
  }

  /** Reads batches until there are enough rows to measure, and says whether more may follow. */
  private static boolean read(
      VectorSchemaRoot batch, BooleanSupplier next, List<List<String>> rows) {
    while (rows.size() < MEASURED_ROWS) {
      if (!next.getAsBoolean()) {
        return false;
      }
      for (int row = 0; row < batch.getRowCount(); row++) {
        rows.add(ShownText.values(batch, row));
      }
    }
    return true;
  }

  /** Widens the columns to hold the rows. */
  private TableLayout measure(List<Column> columns, List<List<String>> rows) {
    for (List<String> row : rows) {
      for (int index = 0; index < columns.size(); index++) {
        columns.set(index, columns.get(index).holding(row.get(index)));
      }
    }
    return screenWidth.isPresent()
        ? TableLayout.within(screenWidth.getAsInt(), columns)
        : TableLayout.unlimited(columns);
  }

  private static Style style(Field field) {
    return switch (field.getType().getTypeID()) {
      case Int, Decimal, FloatingPoint -> Style.NUMBER;
      case Bool, Date, Time, Timestamp, Interval, Duration -> Style.WHOLE;
      default -> Style.TEXT;
    };
  }
}
