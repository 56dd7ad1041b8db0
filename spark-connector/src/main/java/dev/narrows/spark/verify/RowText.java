package dev.narrows.spark.verify;

import dev.narrows.spark.translator.expression.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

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
  private static final double TOLERANCE = 1e-9;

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
      Object value = valueAt(row, column.ordinal(), column.type());
      if (column.leeway() != Leeway.Kind.NONE
          && Leeways.isFloating(column.type())
          && value instanceof Number number
          && Double.isFinite(number.doubleValue())) {
        values.add("~");
        numbers.append(HexFormat.of().toHexDigits(sortable(number.doubleValue())));
      } else if (column.leeway() == Leeway.Kind.ELEMENT_ORDER && value instanceof ArrayData array) {
        values.add(
            elements(array, Types.members(column.type()).get(0)).sorted().toList().toString());
      } else {
        values.add(spell(value, column.type()));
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

  /** Below 1 the tolerance stops shrinking, since a sum near zero may come from large terms. */
  static boolean areClose(double left, double right) {
    return Math.abs(left - right) <= TOLERANCE * Math.max(1, Math.abs(left));
  }

  private static long sortable(double number) {
    long bits = Double.doubleToLongBits(number);
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }

  private static String spell(@Nullable Object value, DataType type) {
    List<DataType> members = Types.members(type);
    if (value instanceof ArrayData array) {
      return elements(array, members.get(0)).toList().toString();
    }
    if (value instanceof MapData map) {
      return elements(map.keyArray(), members.get(0)).toList()
          + " -> "
          + elements(map.valueArray(), members.get(1)).toList();
    }
    if (value instanceof InternalRow struct) {
      return IntStream.range(0, members.size())
          .mapToObj(field -> spell(valueAt(struct, field, members.get(field)), members.get(field)))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof UTF8String text) {
      return text.isValid() ? quote(text.toString()) : spell(text.getBytes(), type);
    }
    if (value instanceof Integer days && type instanceof DateType) {
      return DateTimeUtils.daysToLocalDate(days).toString();
    }
    if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal().stripTrailingZeros().toPlainString();
    }
    return value instanceof byte[] bytes
        ? "0x" + HexFormat.of().formatHex(bytes)
        : Objects.toString(value, "NULL");
  }

  private static Stream<String> elements(ArrayData array, DataType type) {
    return IntStream.range(0, array.numElements())
        .mapToObj(index -> spell(valueAt(array, index, type), type));
  }

  private static @Nullable Object valueAt(SpecializedGetters values, int index, DataType type) {
    return values.isNullAt(index) ? null : values.get(index, type);
  }

  /** No character of a value can end it, or start a line of the log. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      if (character == '\'' || character == '\\' || Character.isISOControl(character)) {
        quoted.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
      } else {
        quoted.append(character);
      }
    }
    return quoted.append('\'').toString();
  }
}
