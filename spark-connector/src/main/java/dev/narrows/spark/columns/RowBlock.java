package dev.narrows.spark.columns;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Copies of as many rows as stay in the processor's cache, to be read column by column. */
final class RowBlock {
  private static final int FULL_BYTES = 32 << 10;
  private static final int MOST_ROWS = 1024;

  private final UnsafeRow cursor;
  private final int firstSlot;

  /** Where each row starts, and the last one ends. */
  private final int[] starts = new int[MOST_ROWS + 1];

  private byte[] data = new byte[2 * FULL_BYTES];
  private int size;

  RowBlock(int fields) {
    cursor = new UnsafeRow(fields);
    firstSlot = UnsafeRow.calculateBitSetWidthInBytes(fields);
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == MOST_ROWS || starts[size] >= FULL_BYTES;
  }

  void clear() {
    size = 0;
  }

  void add(UnsafeRow row) {
    long end = (long) starts[size] + row.getSizeInBytes();
    if (end > data.length) {
      data = Arrays.copyOf(data, BatchTooLarge.check(end));
    }
    row.writeToMemory(data, addressOf(size));
    starts[++size] = (int) end;
  }

  Values column(int field) {
    return new Column(field);
  }

  private long addressOf(int row) {
    return (long) Platform.BYTE_ARRAY_OFFSET + starts[row];
  }

  /**
   * A row has a bit for each NULL, then a slot of eight bytes for each field, and then the rest.
   */
  private final class Column implements Values {
    private final int field;
    private final int slot;

    Column(int field) {
      this.field = field;
      slot = firstSlot + field * Long.BYTES;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public boolean isNullAt(int row) {
      return ((data[starts[row] + (field >>> 3)] >> (field & 7)) & 1) != 0;
    }

    @Override
    public long bits(int row) {
      return Platform.getLong(data, addressOf(row) + slot);
    }

    @Override
    public int copyBytes(int row, GrowingBytes target, int offset) {
      long offsetAndLength = bits(row);
      int length = (int) offsetAndLength;
      target.putBytes(offset, data, starts[row] + (int) (offsetAndLength >>> Integer.SIZE), length);
      return length;
    }

    @Override
    public long writeTo(ColumnWriter writer, int row) {
      cursor.pointTo(data, addressOf(row), starts[row + 1] - starts[row]);
      return writer.write(cursor, field);
    }
  }
}
