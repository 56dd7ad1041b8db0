package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Writes the values that Spark holds as Java's primitives. */
final class PrimitiveWriter extends ColumnWriter {
  private final Layout layout;
  private final GrowingBytes values = new GrowingBytes();

  PrimitiveWriter(Layout layout) {
    this.layout = layout;
  }

  /** The bits of a value that is a primitive. */
  static long bitsOf(Layout layout, SpecializedGetters source, int ordinal) {
    return switch (layout) {
      case BOOLEAN -> source.getBoolean(ordinal) ? 1 : 0;
      case BYTE -> source.getByte(ordinal);
      case SHORT -> source.getShort(ordinal);
      case INT, MONTHS -> source.getInt(ordinal);
      case LONG -> source.getLong(ordinal);
      case FLOAT -> Float.floatToRawIntBits(source.getFloat(ordinal));
      case DOUBLE -> Double.doubleToRawLongBits(source.getDouble(ordinal));
      default -> throw new AssertionError(layout);
    };
  }

  @Override
  long writeAll(Values source) {
    int size = source.size();
    int first = addRows(size);
    for (int row = 0; row < size; row++) {
      if (source.isNullAt(row)) {
        markNull(first + row);
      } else {
        put(first + row, source.bits(row));
      }
    }
    return size * skip(first);
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    put(row, bitsOf(layout, source, ordinal));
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

  private void put(int row, long bits) {
    switch (layout.width) {
      case Long.BYTES -> values.putLong(row, bits);
      case Integer.BYTES -> values.putInt(row, (int) bits);
      case Short.BYTES -> values.putShort(row, (short) bits);
      case Byte.BYTES -> values.putByte(row, (byte) bits);
      case 0 -> {
        if ((byte) bits != 0) {
          values.setBit(row);
        }
      }
      default -> values.putInt(row * (layout.width / Integer.BYTES), (int) bits);
    }
  }
}
