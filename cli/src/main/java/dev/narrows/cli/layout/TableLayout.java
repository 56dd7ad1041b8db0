package dev.narrows.cli.layout;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The widths of a table's columns. To fit a terminal the widest texts are cut first, and then the
 * last columns are left out. A number or a date is never cut.
 *
 * @param widths of the columns that are shown
 * @param cuts whether text that is wider than its column is cut
 */
public record TableLayout(List<Style> styles, List<Integer> widths, boolean cuts) {
  private static final String SEPARATOR = " | ";
  private static final String LEFT_OUT = SEPARATOR + TextWidth.ELLIPSIS;

  /** Where nothing is cut, a longer value does not widen the other rows. */
  private static final int MOST_PADDED_WIDTH = 120;

  private static final int LEAST_TEXT_WIDTH = 16;
  private static final int LEAST_NAME_WIDTH = 24;

  /** How a column's values are placed. */
  public enum Style {
    NUMBER,
    WHOLE,
    TEXT
  }

  /** What a column would take if there were room. */
  public record Column(Style style, int nameWidth, int valueWidth) {
    public Column holding(String value) {
      return new Column(style, nameWidth, Math.max(valueWidth, TextWidth.of(value)));
    }

    private int widthUpTo(int cap) {
      int value = style == Style.TEXT ? Math.min(valueWidth, LEAST_TEXT_WIDTH) : valueWidth;
      int least = Math.max(Math.min(nameWidth, LEAST_NAME_WIDTH), value);
      return Math.clamp(cap, least, Math.max(nameWidth, valueWidth));
    }
  }

  public static TableLayout unlimited(List<Column> columns) {
    return new TableLayout(styles(columns), widths(columns, MOST_PADDED_WIDTH), /* cuts= */ false);
  }

  public static TableLayout within(int screenWidth, List<Column> columns) {
    int shown = columns.size();
    int room = screenWidth;
    if (total(columns, 0) > room && shown > 1) {
      room -= LEFT_OUT.length();
      shown = 1;
      while (total(columns.subList(0, shown + 1), 0) <= room) {
        shown++;
      }
    }
    List<Column> kept = columns.subList(0, shown);
    if (total(kept, 0) > room && kept.getFirst().style() == Style.TEXT) {
      return new TableLayout(styles(columns), List.of(Math.max(1, room)), /* cuts= */ true);
    }
    int cap = screenWidth;
    while (cap > 0 && total(kept, cap) > room) {
      cap--;
    }
    return new TableLayout(styles(columns), widths(kept, cap), /* cuts= */ true);
  }

  private static List<Style> styles(List<Column> columns) {
    return columns.stream().map(Column::style).toList();
  }

  private static List<Integer> widths(List<Column> columns, int cap) {
    return columns.stream().map(column -> column.widthUpTo(cap)).toList();
  }

  private static int total(List<Column> columns, int cap) {
    return columns.stream().mapToInt(column -> column.widthUpTo(cap)).sum()
        + SEPARATOR.length() * (columns.size() - 1);
  }

  public int columnsLeftOut() {
    return styles.size() - widths.size();
  }

  /** The line of names, and the rule below it. */
  public String header(List<String> names) {
    String rule =
        widths.stream()
            .map("-"::repeat)
            .collect(Collectors.joining("-+-", "", columnsLeftOut() > 0 ? "-+--\n" : "\n"));
    return line(names) + rule;
  }

  /** The values must have been measured, or else even a number could be cut. */
  public String line(List<String> values) {
    return IntStream.range(0, widths.size())
        .mapToObj(index -> cell(values.get(index), index))
        .collect(Collectors.joining(SEPARATOR, "", columnsLeftOut() > 0 ? LEFT_OUT + "\n" : "\n"));
  }

  private String cell(String value, int index) {
    int width = widths.get(index);
    String text = cuts && TextWidth.of(value) > width ? TextWidth.cut(value, width) : value;
    if (styles.get(index) == Style.NUMBER) {
      return TextWidth.padding(text, width) + text;
    }
    return index == styles.size() - 1 ? text : text + TextWidth.padding(text, width);
  }
}
