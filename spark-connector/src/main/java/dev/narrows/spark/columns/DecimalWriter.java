package dev.narrows.spark.columns;

import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;

/** Writes decimals as integers of 128 bits. */
final class DecimalWriter extends ColumnWriter {
  private final int precision;
  private final int scale;
  private final GrowingBytes values = new GrowingBytes();

  DecimalWriter(DecimalType type) {
    precision = type.precision();
    scale = type.scale();
  }

  /** A source's own vector may give any scale, which Spark rounds when it makes a row. */
  static Decimal read(SpecializedGetters source, int ordinal, int precision, int scale) {
    Decimal value = source.getDecimal(ordinal, precision, scale);
    return value.scale() == scale
        ? value
        : Decimal.apply(value.toJavaBigDecimal(), precision, scale);
  }

  @Override
  long writeAll(Values source) {
    if (precision > Decimal.MAX_LONG_DIGITS()) {
      return super.writeAll(source);
    }
    int size = source.size();
    int first = addRows(size);
    for (int row = 0; row < size; row++) {
      if (source.isNullAt(row)) {
        markNull(first + row);
      } else {
        long unscaled = source.bits(row);
        put(first + row, unscaled >> 63, unscaled);
      }
    }
    return (long) size * Layout.DECIMAL.width;
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      long unscaled = read(source, ordinal, precision, scale).toUnscaledLong();
      put(row, unscaled >> 63, unscaled);
    } else if (source instanceof UnsafeRow fields) {
      putWide(row, fields, ordinal);
    } else {
      BigInteger unscaled =
          read(source, ordinal, precision, scale).toJavaBigDecimal().unscaledValue();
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

  /** The row has the fewest bytes that hold the unscaled value, the most significant first. */
  private void putWide(int row, UnsafeRow source, int ordinal) {
    long offsetAndLength = source.getLong(ordinal);
    long start = source.getBaseOffset() + (offsetAndLength >>> Integer.SIZE);
    long low = Platform.getByte(source.getBaseObject(), start);
    long high = low >> 63;
    for (int index = 1; index < (int) offsetAndLength; index++) {
      byte next = Platform.getByte(source.getBaseObject(), start + index);
      high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
      low = (low << Byte.SIZE) | Byte.toUnsignedLong(next);
    }
    put(row, high, low);
  }

  private void put(int row, long high, long low) {
    values.putLong(2 * row, low);
    values.putLong(2 * row + 1, high);
  }
}
