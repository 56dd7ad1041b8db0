package dev.narrows.executor.operator.sort;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.StoredStrings;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Fields of fixed width, side by side in one word. It has scratch space, so it serves one worker.
 */
final class PackedWords implements KeyWords {
  private final List<KeyField> fields;
  private final VectorBuffer fetched;
  private final VectorBuffer scratch;

  PackedWords(List<KeyField> fields, MemoryBudget memory) {
    this.fields = fields;
    fetched = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
  }

  @Override
  public void read(int[] addresses, int from, int to, int depth, long[] words) {
    for (int start = from; start < to; start += Batch.MAX_ROWS) {
      int size = Math.min(Batch.MAX_ROWS, to - start);
      int[] positions = scratch.codes(size);
      System.arraycopy(addresses, start, positions, 0, size);
      Arrays.fill(words, start, start + size, 0);
      for (KeyField field : fields) {
        append(field, readField(field, Selection.unordered(positions, size)), size, words, start);
      }
      for (int index = start; index < start + size; index++) {
        words[index] ^= Long.MIN_VALUE;
      }
    }
  }

  @Override
  public boolean continuesAfter(long word) {
    return false;
  }

  private long[] readField(KeyField field, Selection addresses) {
    int size = addresses.size();
    long[] values = scratch.longs(size);
    if (field.column() instanceof StoredStrings strings && !strings.repeatsOften()) {
      // This can only be the field for NULLs, which is no reason to copy the strings.
      for (int row = 0; row < size; row++) {
        int address = addresses.positions()[row];
        values[row] = strings.entries(address).isNull(strings.entry(address)) ? 0 : 1;
      }
      return values;
    }
    Vector vector = field.column().gather(addresses, fetched);
    field.reader().read(vector, size, values);
    if (vector.mayHaveNulls()) {
      for (int row = 0; row < size; row++) {
        values[row] = vector.isNull(row) ? 0 : values[row];
      }
    }
    return values;
  }

  private static void append(KeyField field, long[] values, int size, long[] words, int offset) {
    int bits = field.bits();
    long inversion = field.inverted() ? -1L >>> (Long.SIZE - bits) : 0;
    for (int row = 0; row < size; row++) {
      // A field of 64 bits shifts by none, which is harmless: it is alone in its word.
      words[offset + row] = (words[offset + row] << bits) | (values[row] ^ inversion);
    }
  }
}
