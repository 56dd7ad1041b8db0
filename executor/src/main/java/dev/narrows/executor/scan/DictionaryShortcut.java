package dev.narrows.executor.scan;

import dev.narrows.executor.expression.Condition;
import dev.narrows.executor.format.CodedColumn;
import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Widening;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tests a dictionary's entries with a condition that cannot fail, and then only the rows' codes.
 */
final class DictionaryShortcut implements Shortcut {
  private final int channel;
  private final Condition entryCondition;
  private final VectorBuffer entries;
  private final VectorBuffer scratch;
  private @Nullable Dictionary tested;
  private byte[] passing = {};

  /** The passing codes, unless they are too scattered to be worth listing. */
  private @Nullable IntegerRanges ranges;

  /** The condition reads the entries from channel zero. */
  DictionaryShortcut(int channel, Condition entryCondition, MemoryBudget memory) {
    this.channel = channel;
    this.entryCondition = entryCondition;
    entries = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
  }

  @Override
  public boolean apply(SliceColumns slice, RowMask mask) {
    if (!(slice.column(channel) instanceof CodedColumn column)) {
      return false;
    }
    if (column.dictionary() != tested) {
      test(column.dictionary());
    }
    int lastCode = column.dictionary().size() - 1;
    for (int block = mask.firstBlock(); block < mask.endBlock(); block++) {
      if (ranges != null) {
        ranges.keep(column.codes(), 0, lastCode, mask, block);
      } else if (mask.hasCandidates(block)) {
        int from = mask.firstWord(block);
        int rows = Math.min(IntegerColumn.BLOCK_ROWS, slice.rowCount() - from * Long.SIZE);
        int[] codes = scratch.codes(IntegerColumn.BLOCK_ROWS);
        Widening.toInts(column.codes(), from * Long.SIZE, rows, 0, codes);
        keepPassing(codes, rows, passing, mask.words(), from);
      }
    }
    return true;
  }

  private void test(Dictionary dictionary) {
    int size = dictionary.size();
    passing = scratch.bytes(size);
    Arrays.fill(passing, 0, size, (byte) 0);
    for (int first = 0; first < size; first += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, size - first);
      Selection codes = Selection.range(first, count, scratch.codes(count));
      Selection matches =
          entryCondition.select(new VectorBatch(count, dictionary.values().gather(codes, entries)));
      for (int index = 0; index < matches.size(); index++) {
        passing[first + matches.positions()[index]] = 1;
      }
    }
    ranges = IntegerRanges.ofFlags(passing, size);
    tested = dictionary;
  }

  private static void keepPassing(int[] codes, int rows, byte[] passing, long[] mask, int from) {
    for (int first = 0; first < rows; first += Long.SIZE) {
      long bits = 0;
      for (int row = Math.min(rows, first + Long.SIZE) - 1; row >= first; row--) {
        bits = 2 * bits + passing[codes[row]];
      }
      mask[from + first / Long.SIZE] &= bits;
    }
  }
}
