package dev.narrows.executor.format;

import dev.narrows.executor.simd.BitUnpacking;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a column are not NULL.
 *
 * @param words a set bit for each such row, and then a spare word; null if no row is NULL
 */
public record Presence(int rowCount, long @Nullable [] words) {
  public static int wordCount(int rows) {
    return Math.ceilDiv(rows, Long.SIZE);
  }

  public int valueCount() {
    return words == null ? rowCount : countSet(words, 0, rowCount);
  }

  public boolean isNull(int row) {
    return words != null && ((words[row >>> 6] >>> row) & 1) == 0;
  }

  /** Whether the other has as many rows, and is NULL wherever this is. */
  public boolean covers(Presence other) {
    if (rowCount != other.rowCount || words == null) {
      return rowCount == other.rowCount;
    }
    if (other.words == null) {
      return valueCount() == rowCount;
    }
    long uncovered = 0;
    for (int word = 0; word < wordCount(rowCount); word++) {
      uncovered |= other.words[word] & ~words[word];
    }
    return uncovered == 0;
  }

  /** The NULL flags of the rows, or null if none of them is NULL. */
  boolean @Nullable [] gatherNulls(Selection rows, VectorBuffer buffer) {
    if (words == null) {
      return null;
    }
    int count = rows.size();
    int[] positions = rows.positions();
    boolean[] nulls = buffer.nulls(count);
    if (rows.isRange()) {
      if (countSet(words, positions[0], count) == count) {
        return null;
      }
      BitUnpacking.clearBitsToFlags(words, positions[0], count, nulls);
      return nulls;
    }
    long all = 1;
    for (int row = 0; row < count; row++) {
      long bit = (words[positions[row] >>> 6] >>> positions[row]) & 1;
      nulls[row] = bit == 0;
      all &= bit;
    }
    return all == 0 ? nulls : null;
  }

  /** The number of set bits in a range, of words that are followed by a spare one. */
  public static int countSet(long[] words, int from, int count) {
    int set = 0;
    int done = 0;
    if (from % Long.SIZE == 0) {
      for (int word = from / Long.SIZE; word < (from + count) / Long.SIZE; word++) {
        set += Long.bitCount(words[word]);
      }
      done = count & -Long.SIZE;
    }
    for (; done < count; done += Long.SIZE) {
      int excess = Math.max(0, done + Long.SIZE - count);
      set += Long.bitCount(BitUnpacking.bitsAt(words, from + done) << excess);
    }
    return set;
  }

  Presence compact() {
    return words == null
        ? this
        : new Presence(rowCount, Arrays.copyOf(words, wordCount(rowCount) + 1));
  }

  long compactBytes() {
    return words == null ? 0 : (wordCount(rowCount) + 1L) * Long.BYTES;
  }
}
