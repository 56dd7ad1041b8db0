package dev.narrows.spark.columns;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.unsafe.types.UTF8String;

/** A stretch of one of Spark's vectors. */
final class VectorValues implements Values {
  private final DataType type;
  private final Layout layout;
  private final int size;
  private final ColumnarArray elements;

  VectorValues(ColumnVector vector, DataType type, int from, int size) {
    this.type = type;
    layout = Layout.of(type);
    this.size = size;
    elements = new ColumnarArray(vector, from, size);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNullAt(int row) {
    return elements.isNullAt(row);
  }

  @Override
  public long bits(int row) {
    return type instanceof DecimalType decimal
        ? DecimalWriter.read(elements, row, decimal.precision(), decimal.scale()).toUnscaledLong()
        : PrimitiveWriter.bitsOf(layout, elements, row);
  }

  @Override
  public int copyBytes(int row, GrowingBytes target, int offset) {
    UTF8String value = BytesWriter.bytesOf(layout, elements, row);
    target.putBytes(offset, value);
    return value.numBytes();
  }

  @Override
  public long writeTo(ColumnWriter writer, int row) {
    return writer.write(elements, row);
  }
}
