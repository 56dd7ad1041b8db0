package dev.narrows.spark.columns;

import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Writes decimals as integers of 128 bits. */
final class DecimalWriter extends ColumnWriter {
  private final int precision;
  private final int scale;
  private final GrowingBytes values = new GrowingBytes();

  DecimalWriter(DecimalType type) {
    precision = type.precision();
    scale = type.scale();
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    Decimal value = source.getDecimal(ordinal, precision, scale);
    if (value.scale() != scale) {
      // A row of objects may hold any scale, which Spark rounds when it writes the row.
      value = Decimal.apply(value.toJavaBigDecimal(), precision, scale);
    }
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      long unscaled = value.toUnscaledLong();
      put(row, unscaled >> 63, unscaled);
    } else {
      BigInteger unscaled = value.toJavaBigDecimal().unscaledValue();
      put(row, unscaled.shiftRight(Long.SIZE).longValueExact(), unscaled.longValue());
    }
    return Layout.DECIMAL.width;
  }

  @Override
  long skip(int row) {
    return Layout.DECIMAL.width;
  }

  @Override
  void drainValues(int count, BatchAssembler batch) {
    batch.addBuffer(values, Math.multiplyExact(count, Layout.DECIMAL.width));
  }

  private void put(int row, long high, long low) {
    values.putLong(2 * row, low);
    values.putLong(2 * row + 1, high);
  }
}
