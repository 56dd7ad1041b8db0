package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Writes the values that Spark holds as Java's primitives. */
final class PrimitiveWriter extends ColumnWriter {
  private final Layout layout;
  private final GrowingBytes values = new GrowingBytes();

  PrimitiveWriter(Layout layout) {
    this.layout = layout;
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    switch (layout) {
      case BOOLEAN -> {
        if (source.getBoolean(ordinal)) {
          values.setBit(row);
        }
      }
      case BYTE -> values.putByte(row, source.getByte(ordinal));
      case SHORT -> values.putShort(row, source.getShort(ordinal));
      case INT -> values.putInt(row, source.getInt(ordinal));
      case LONG -> values.putLong(row, source.getLong(ordinal));
      case FLOAT -> values.putInt(row, Float.floatToRawIntBits(source.getFloat(ordinal)));
      case DOUBLE -> values.putLong(row, Double.doubleToRawLongBits(source.getDouble(ordinal)));
      case MONTHS -> values.putInt(row * (layout.width / Integer.BYTES), source.getInt(ordinal));
      default -> throw new AssertionError(layout);
    }
    return skip(row);
  }

  @Override
  long skip(int row) {
    return Math.max(1, layout.width);
  }

  @Override
  void drainValues(int count, BatchAssembler batch) {
    batch.addBuffer(
        values,
        layout == Layout.BOOLEAN
            ? GrowingBytes.bytesForBits(count)
            : Math.multiplyExact(count, layout.width));
  }
}
