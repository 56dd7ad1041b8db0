package dev.narrows.spark.columns;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Values of sixteen bytes: decimals, and intervals of which Spark reads the months. */
final class WideColumn extends ArrowColumn {
  private static final int WIDTH = 2 * Long.BYTES;

  private final long values;

  WideColumn(DataType type, Presence presence, long values) {
    super(type, presence);
    this.values = values;
  }

  @Override
  public int getInt(int row) {
    return Platform.getInt(batch, values + (long) row * WIDTH);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    long slot = values + (long) row * WIDTH;
    long low = Platform.getLong(batch, slot);
    // Spark's compact form is only for these types: it breaks at a scale above 18.
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      return Decimal.createUnsafe(low, precision, scale);
    }
    long high = Platform.getLong(batch, slot + Long.BYTES);
    return Decimal.apply(toBigDecimal(high, low, scale), precision, scale);
  }

  private static BigDecimal toBigDecimal(long high, long low, int scale) {
    if (high == low >> 63) {
      return BigDecimal.valueOf(low, scale);
    }
    byte[] bigEndian = ByteBuffer.allocate(WIDTH).putLong(high).putLong(low).array();
    return new BigDecimal(new BigInteger(bigEndian), scale);
  }
}
