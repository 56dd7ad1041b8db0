package dev.narrows.spark.columns;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.Platform;

/** Values that Spark reads as Java's primitives. */
final class PrimitiveColumn extends ArrowColumn {
  private final long values;

  PrimitiveColumn(DataType type, Presence presence, long values) {
    super(type, presence);
    this.values = values;
  }

  @Override
  public boolean getBoolean(int row) {
    return bit(values, row);
  }

  @Override
  public byte getByte(int row) {
    return Platform.getByte(batch, values + row);
  }

  @Override
  public short getShort(int row) {
    return Platform.getShort(batch, values + (long) row * Short.BYTES);
  }

  @Override
  public int getInt(int row) {
    return intAt(values, row);
  }

  @Override
  public long getLong(int row) {
    return Platform.getLong(batch, values + (long) row * Long.BYTES);
  }

  @Override
  public float getFloat(int row) {
    return Float.intBitsToFloat(getInt(row));
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(getLong(row));
  }
}
