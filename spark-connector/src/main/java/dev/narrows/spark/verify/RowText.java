package dev.narrows.spark.verify;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/**
 * Spells some columns of rows, so that Spark can shuffle them under any serializer and a person can
 * read them. Two rows get the same text only if they have the same values.
 *
 * <p>A number that may be rounded stands as {@code ~}. Those numbers follow the text after a NUL,
 * in a form that sorts as they do, so rows that differ only by rounding end up side by side.
 */
final class RowText implements Serializable {
  private static final long serialVersionUID = 1;

  private static final char NUMBERS = '\0';
  private static final int NUMBER_CHARACTERS = 16;
  private static final int LOGGED_CHARACTERS = 500;

  /** A column of the result, and how far it may differ. */
  record Column(int ordinal, DataType type, Leeway.Kind leeway) implements Serializable {}

  private final Column[] columns;

  RowText(List<Column> columns) {
    this.columns = columns.toArray(Column[]::new);
  }

  String of(InternalRow row) {
    List<String> values = new ArrayList<>();
    StringBuilder numbers = new StringBuilder();
    for (Column column : columns) {
      Object value = PlainValues.at(row, column.ordinal(), column.type());
      if (column.leeway() != Leeway.Kind.NONE
          && Leeways.isFloating(column.type())
          && value instanceof Number number
          && Double.isFinite(number.doubleValue())) {
        values.add("~");
        numbers.append(HexFormat.of().toHexDigits(sortable(number.doubleValue())));
      } else if (column.leeway() == Leeway.Kind.ELEMENT_ORDER && value instanceof List<?> array) {
        values.add(array.stream().map(String::valueOf).sorted().toList().toString());
      } else {
        values.add(String.valueOf(value));
      }
    }
    return values.toString() + NUMBERS + numbers;
  }

  /** The part of a text that has to be the same in a row that matches. */
  static String exactPart(String text) {
    return text.substring(0, text.indexOf(NUMBERS));
  }

  /** As much of a row as is worth logging. */
  static String shortened(String text) {
    return text.length() <= LOGGED_CHARACTERS ? text : text.substring(0, LOGGED_CHARACTERS) + "...";
  }

  static double[] numbers(String text) {
    int start = text.indexOf(NUMBERS) + 1;
    return IntStream.range(0, (text.length() - start) / NUMBER_CHARACTERS)
        .map(index -> start + index * NUMBER_CHARACTERS)
        .mapToLong(from -> HexFormat.fromHexDigitsToLong(text, from, from + NUMBER_CHARACTERS))
        .mapToDouble(bits -> Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits))
        .toArray();
  }

  private static long sortable(double number) {
    long bits = Double.doubleToLongBits(number);
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }
}
