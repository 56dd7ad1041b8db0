package dev.narrows.spark.columns;

/** Writes values that are ranges of something else, as the offset at which each ends. */
abstract class RangeWriter extends ColumnWriter {
  private final GrowingBytes offsets = new GrowingBytes();
  private int end;

  @Override
  final long skip(int row) {
    return advance(row, 0);
  }

  @Override
  final void drainValues(int count, BatchAssembler batch) {
    batch.addBuffer(offsets, Math.multiplyExact(count + 1, Integer.BYTES));
    drainContents(end, batch);
    end = 0;
  }

  /** Where the next range starts. */
  final int end() {
    return end;
  }

  /** Gives the row a range of this length, and returns the size of its offset. */
  final long advance(int row, int length) {
    end = Math.addExact(end, length);
    offsets.putInt(row + 1, end);
    return Integer.BYTES;
  }

  abstract void drainContents(int length, BatchAssembler batch);
}
