package dev.narrows.executor.format;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Optional;

/** Finds a dictionary for strings that repeat, so that filters and grouping work on codes. */
final class StringCoder {
  private static final int MOST_ENTRIES = 1024;
  private static final int LEAST_ROWS_FOR_ENTRY = 8;
  private static final int SLOTS = 4 * MOST_ENTRIES;

  private final VectorBuffer buffer;

  StringCoder(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  /** Empty if there are too many distinct values. */
  Optional<DecodedColumn> encode(BytesVector strings, Presence presence) {
    int rows = presence.rowCount();
    int most = Math.min(MOST_ENTRIES, rows / LEAST_ROWS_FOR_ENTRY);
    if (most == 0) {
      return Optional.empty();
    }
    // A slot holds the first row of a value, plus one. That row's code is known.
    int[] slots = buffer.starts(SLOTS);
    Arrays.fill(slots, 0, SLOTS, 0);
    int[] codes = buffer.codes(rows);
    int[] firstRows = buffer.lengths(most);
    int size = 0;
    for (int row = 0; row < rows; row++) {
      int slot = slotOf(strings, row, slots);
      if (slots[slot] != 0) {
        codes[row] = codes[slots[slot] - 1];
      } else if (size < most) {
        slots[slot] = row + 1;
        firstRows[size] = row;
        codes[row] = size++;
      } else {
        return Optional.empty();
      }
    }
    int width = PackedIntegers.widthFor(0, size - 1);
    PackedIntegers packed =
        new PackedIntegers(
            buffer.bytes(PackedIntegers.paddedBytes(rows, width)),
            0,
            width,
            PackedIntegers.baseFor(0, width));
    Narrowing.store(codes, rows, 0, packed, 0);
    BytesVector entries = copy(strings, firstRows, size);
    long bytes = entries.data().length + (2L * Integer.BYTES + 1) * entries.starts().length;
    return Optional.of(new CodedColumn(packed, new Dictionary(entries, size), bytes, presence));
  }

  /** NULL has slot zero to itself. */
  private static int slotOf(BytesVector strings, int row, int[] slots) {
    if (strings.isNull(row)) {
      return 0;
    }
    byte[] data = strings.data();
    int start = strings.starts()[row];
    int length = strings.lengths()[row];
    for (int step = (int) Hashing.mix(Bytes.hash(data, start, length)); ; step++) {
      int slot = step & (SLOTS - 1);
      int other = slots[slot] - 1;
      if (slot != 0
          && (other < 0
              || (strings.lengths()[other] == length
                  && Bytes.equal(data, start, data, strings.starts()[other], length)))) {
        return slot;
      }
    }
  }

  /** A dictionary has arrays of its own, since batches and the cache outlive the reader. */
  private static BytesVector copy(BytesVector strings, int[] rows, int size) {
    int[] starts = new int[size + BytesVector.PADDING];
    int[] lengths = new int[starts.length];
    boolean[] nulls = new boolean[starts.length];
    boolean hasNull = false;
    for (int code = 0; code < size; code++) {
      nulls[code] = strings.isNull(rows[code]);
      hasNull |= nulls[code];
      lengths[code] = nulls[code] ? 0 : strings.lengths()[rows[code]];
      starts[code + 1] = starts[code] + lengths[code];
    }
    byte[] data = new byte[starts[size] + BytesVector.PADDING];
    for (int code = 0; code < size; code++) {
      if (!nulls[code]) {
        int start = strings.starts()[rows[code]];
        System.arraycopy(strings.data(), start, data, starts[code], lengths[code]);
      }
    }
    return new BytesVector(data, starts, lengths, hasNull ? nulls : null);
  }
}
