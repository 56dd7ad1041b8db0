package dev.narrows.cli;

import dev.narrows.cli.layout.TextWidth;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Prints each value on a line of its own, beside its column's name. On a screen it is wrapped. */
final class VerticalPrinter implements ResultPrinter {
  private static final String SEPARATOR = " | ";
  private static final int MOST_LINES_OF_A_VALUE = 100;
  private static final int LEAST_VALUE_WIDTH = 8;

  private final Writer out;
  private final OptionalInt screenWidth;

  VerticalPrinter(Writer out, OptionalInt screenWidth) {
    this.out = out;
    this.screenWidth = screenWidth;
  }

  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    List<String> names = ShownText.names(batch);
    long number = 0;
    while (next.getAsBoolean()) {
      for (int row = 0; row < batch.getRowCount(); row++) {
        printRow(++number, names, ShownText.values(batch, row));
      }
      out.flush();
    }
  }

  void printRow(long number, List<String> names, List<String> values) throws IOException {
    int widestName = names.stream().mapToInt(TextWidth::of).max().orElse(0);
    int nameWidth = Math.min(widestName, screenWidth.orElse(Integer.MAX_VALUE) / 2);
    out.write("-[ row " + number + " ]-\n");
    for (int index = 0; index < names.size(); index++) {
      String name =
          screenWidth.isEmpty() ? names.get(index) : TextWidth.cut(names.get(index), nameWidth);
      for (String line : lines(values.get(index), nameWidth)) {
        out.write(name + TextWidth.padding(name, nameWidth) + SEPARATOR + line + "\n");
        name = "";
      }
    }
  }

  private List<String> lines(String value, int nameWidth) {
    if (screenWidth.isEmpty()) {
      return List.of(value);
    }
    int room = Math.max(LEAST_VALUE_WIDTH, screenWidth.getAsInt() - nameWidth - SEPARATOR.length());
    List<String> lines = new ArrayList<>(TextWidth.wrap(value, room, MOST_LINES_OF_A_VALUE));
    int shown = lines.stream().mapToInt(String::length).sum();
    if (shown < value.length()) {
      int rest = value.codePointCount(shown, value.length());
      lines.add(String.format(Locale.ROOT, "%s (%,d more characters)", TextWidth.ELLIPSIS, rest));
    }
    return lines;
  }
}
