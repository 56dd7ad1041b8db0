package dev.narrows.spark.columns;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column of an encoded batch. Each kind has the getters of its own types. */
abstract class ArrowColumn extends ColumnVector {
  /** Which rows of a column are NULL. Without any, there may be no bits. */
  @SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
  record Presence(byte[] batch, long bits, int nulls) {}

  final byte[] batch;
  private final long validity;
  private final int nulls;

  ArrowColumn(DataType type, Presence presence) {
    super(type);
    batch = presence.batch();
    validity = presence.bits();
    nulls = presence.nulls();
  }

  final boolean bit(long bits, int row) {
    return ((Platform.getByte(batch, bits + (row >>> 3)) >> (row & 7)) & 1) != 0;
  }

  final int intAt(long start, int index) {
    return Platform.getInt(batch, start + (long) index * Integer.BYTES);
  }

  @Override
  public final boolean isNullAt(int row) {
    return nulls != 0 && !bit(validity, row);
  }

  @Override
  public final boolean hasNull() {
    return nulls != 0;
  }

  @Override
  public final int numNulls() {
    return nulls;
  }

  @Override
  public final void close() {}

  @Override
  public boolean getBoolean(int row) {
    throw wrongGetter();
  }

  @Override
  public byte getByte(int row) {
    throw wrongGetter();
  }

  @Override
  public short getShort(int row) {
    throw wrongGetter();
  }

  @Override
  public int getInt(int row) {
    throw wrongGetter();
  }

  @Override
  public long getLong(int row) {
    throw wrongGetter();
  }

  @Override
  public float getFloat(int row) {
    throw wrongGetter();
  }

  @Override
  public double getDouble(int row) {
    throw wrongGetter();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw wrongGetter();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw wrongGetter();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw wrongGetter();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw wrongGetter();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw wrongGetter();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw wrongGetter();
  }

  private UnsupportedOperationException wrongGetter() {
    return new UnsupportedOperationException("The column's type is " + type.catalogString());
  }
}
