package dev.narrows.executor.operator.sort;

import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.WideVector;
import java.util.List;

/**
 * The order of rows that are not in one store, and so have no common {@link KeyWords}.
 *
 * @param channels where each key is
 */
record RowOrder(List<SortKey> keys, List<Integer> channels) {
  /** Both sides have just the keys. */
  int compare(FlatVector[] left, int leftRow, FlatVector[] right, int rightRow) {
    for (int index = 0; index < left.length; index++) {
      SortKey key = keys.get(index);
      boolean leftNull = left[index].isNull(leftRow);
      boolean rightNull = right[index].isNull(rightRow);
      if (leftNull != rightNull) {
        return leftNull == key.nullsFirst() ? -1 : 1;
      }
      int order = leftNull ? 0 : ValueOrder.compare(left[index], leftRow, right[index], rightRow);
      if (order != 0) {
        return key.descending() ? -order : order;
      }
    }
    return 0;
  }

  /** Writes a word for each first key, which is less only for a row that comes earlier. */
  void prefixes(FlatVector first, int size, long[] words) {
    switch (first) {
      case LongVector longs -> System.arraycopy(longs.values(), 0, words, 0, size);
      case WideVector(long[] highs, long[] lows, _) -> {
        for (int row = 0; row < size; row++) {
          boolean fits = highs[row] == lows[row] >> 63;
          words[row] = fits ? lows[row] : Long.MAX_VALUE ^ (highs[row] >> 63);
        }
      }
      case DoubleVector doubles -> {
        for (int row = 0; row < size; row++) {
          words[row] = DoubleVector.orderedBits(doubles.values()[row]);
        }
      }
      case BytesVector(byte[] data, int[] starts, int[] lengths, _, _) -> {
        for (int row = 0; row < size; row++) {
          long bytes = first.isNull(row) ? 0 : Bytes.word(data, starts[row], lengths[row]);
          words[row] = Long.reverseBytes(bytes) ^ Long.MIN_VALUE;
        }
      }
      case ListVector _, StructVector _ ->
          throw new AssertionError("Nested values are sorted packed");
    }
    SortKey key = keys.getFirst();
    long flip = key.descending() ? -1 : 0;
    long ofNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    boolean[] nulls = first.nulls();
    for (int row = 0; row < size; row++) {
      words[row] = nulls != null && nulls[row] ? ofNull : words[row] ^ flip;
    }
  }
}
