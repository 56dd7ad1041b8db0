package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.Presence;
import dev.narrows.executor.format.StringColumn;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.VectorBuffer;

/** Joins parts of pages into the strings of a slice. */
final class StringSliceBuilder {
  private final VectorBuffer joined;
  private final VectorBuffer spread;
  private byte[] data = {};
  private int[] offsets = {};
  private int prefixBytes;
  private int size;

  StringSliceBuilder(MemoryBudget memory) {
    joined = new VectorBuffer(memory);
    spread = new VectorBuffer(memory);
  }

  int size() {
    return size;
  }

  void clear() {
    offsets = joined.starts(1);
    offsets[0] = 0;
    size = 0;
  }

  /** Unless it has strings already, the slice takes on this prefix, so that pages join at once. */
  void expectPrefix(int bytes) {
    if (size == 0) {
      prefixBytes = bytes;
    }
  }

  /** A part that is both the first and the last is used where it lies. */
  void append(PageStrings page, int from, int count, boolean last) {
    int[] source = page.offsets();
    offsets = joined.starts(size + count + 1);
    if (page.prefixBytes() != prefixBytes) {
      for (int index = from; index < from + count; index++) {
        int start = source[index] + page.prefixBytes();
        appendString(page.data(), start, source[index + 1] - start);
      }
      return;
    }
    int shift = 0;
    if (size == 0 && last) {
      data = page.data();
    } else {
      int end = offsets[size];
      int bytes = source[from + count] - source[from];
      data = PageBytes.allocate(joined, (long) end + bytes);
      System.arraycopy(page.data(), source[from], data, end, bytes);
      shift = end - source[from];
    }
    for (int index = 0; index <= count; index++) {
      offsets[size + index] = source[from + index] + shift;
    }
    size += count;
  }

  /** Appends the strings that some codes stand for. */
  void append(BytesVector entries, PackedIntegers codes, int count) {
    offsets = joined.starts(size + count + 1);
    for (int index = 0; index < count; index++) {
      int code = (int) codes.get(index);
      appendString(entries.data(), entries.starts()[code], entries.lengths()[code]);
    }
  }

  StringColumn build(boolean onlyAscii, Presence presence) {
    long[] present = presence.words();
    if (present == null) {
      return new StringColumn(data, offsets, prefixBytes, onlyAscii, presence);
    }
    int rows = presence.rowCount();
    int[] rowOffsets = spread.starts(rows + 1);
    int next = 0;
    for (int row = 0; row < rows; row++) {
      rowOffsets[row] = offsets[next];
      next += (int) (present[row >>> 6] >>> row) & 1;
    }
    rowOffsets[rows] = offsets[size];
    return new StringColumn(data, rowOffsets, prefixBytes, onlyAscii, presence);
  }

  private void appendString(byte[] source, int from, int length) {
    int start = offsets[size] + prefixBytes;
    data = PageBytes.allocate(joined, (long) start + length);
    System.arraycopy(source, from, data, start, length);
    offsets[++size] = start + length;
  }
}
