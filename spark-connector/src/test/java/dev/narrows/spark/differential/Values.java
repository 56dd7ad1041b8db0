package dev.narrows.spark.differential;

import dev.narrows.spark.translator.expression.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;

/** Spark's values as plain ones, which are equal only if they are the very same. */
public final class Values {
  private static final double TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-5;

  private Values() {}

  public static List<Object> plain(InternalRow row, List<DataType> types) {
    List<Object> values = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      values.add(
          row.isNullAt(index) ? null : plain(row.get(index, types.get(index)), types.get(index)));
    }
    return values;
  }

  /**
   * Equality but for the last digits of floating-point numbers, which depend on the order of a sum.
   */
  public static boolean areClose(Object left, Object right) {
    if (left instanceof List<?> lefts && right instanceof List<?> rights) {
      return lefts.size() == rights.size()
          && IntStream.range(0, lefts.size())
              .allMatch(index -> areClose(lefts.get(index), rights.get(index)));
    }
    if ((left instanceof Double || left instanceof Float) && right instanceof Number number) {
      double first = ((Number) left).doubleValue();
      double difference = Math.abs(first - number.doubleValue());
      double tolerance = left instanceof Float ? FLOAT_TOLERANCE : TOLERANCE;
      return left.equals(right)
          || (difference > 0
              && Double.isFinite(first)
              && difference <= tolerance * Math.max(Math.abs(first), 1e-3));
    }
    return Objects.equals(left, right);
  }

  private static Object plain(Object value, DataType type) {
    if (type instanceof UserDefinedType<?> defined) {
      return plain(value, defined.sqlType());
    }
    if (value instanceof ArrayData array) {
      return elements(array, ((ArrayType) type).elementType());
    }
    if (value instanceof MapData map) {
      return List.of(
          elements(map.keyArray(), ((MapType) type).keyType()),
          elements(map.valueArray(), ((MapType) type).valueType()));
    }
    if (value instanceof InternalRow row) {
      return plain(row, Types.members(type));
    }
    if (value instanceof UTF8String text) {
      return "'" + text + "'" + (text.isValid() ? "" : plain(text.getBytes(), type));
    }
    if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal().stripTrailingZeros().toPlainString();
    }
    return value instanceof byte[] bytes ? "x" + HexFormat.of().formatHex(bytes) : value;
  }

  private static List<Object> elements(ArrayData array, DataType type) {
    List<Object> values = new ArrayList<>();
    for (int index = 0; index < array.numElements(); index++) {
      values.add(array.isNullAt(index) ? null : plain(array.get(index, type), type));
    }
    return values;
  }
}
