package dev.narrows.spark.verify;

import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.version.Since40;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Spark's values as plain ones, with lists for all that is nested. Two of one type are equal, and
 * are spelled alike, only if they are the very same.
 */
public final class PlainValues {
  private PlainValues() {}

  public static List<@Nullable Object> of(InternalRow row, List<DataType> types) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      values.add(at(row, index, types.get(index)));
    }
    return values;
  }

  static @Nullable Object at(SpecializedGetters values, int index, DataType type) {
    return values.isNullAt(index) ? null : plain(values.get(index, type), type);
  }

  private static Object plain(Object value, DataType type) {
    if (type instanceof UserDefinedType<?> defined) {
      return plain(value, defined.sqlType());
    }
    List<DataType> members = Types.members(type);
    if (value instanceof ArrayData array) {
      return elements(array, members.get(0));
    }
    if (value instanceof MapData map) {
      return List.of(
          elements(map.keyArray(), members.get(0)), elements(map.valueArray(), members.get(1)));
    }
    if (value instanceof InternalRow struct) {
      return of(struct, members);
    }
    if (value instanceof UTF8String text) {
      return Since40.isValidUtf8(text) ? quote(text.toString()) : plain(text.getBytes(), type);
    }
    if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal().stripTrailingZeros().toPlainString();
    }
    if (type instanceof DateType) {
      return DateTimeUtils.daysToLocalDate((Integer) value);
    }
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return DateTimeUtils.microsToLocalDateTime((Long) value);
    }
    return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : value;
  }

  private static List<@Nullable Object> elements(ArrayData array, DataType type) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int index = 0; index < array.numElements(); index++) {
      values.add(at(array, index, type));
    }
    return values;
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
