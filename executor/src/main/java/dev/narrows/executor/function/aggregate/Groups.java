package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Reductions;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.stream.LongStream;

/** The group of each row of a batch. Groups are numbered from zero in order of first appearance. */
public final class Groups {
  /** Up to here, adding a whole batch under masks beats adding row by row into memory. */
  private static final int FEW = 2 * Reductions.GROUPS_PER_PASS;

  private static final long[] ONES = LongStream.generate(() -> 1).limit(Batch.MAX_ROWS).toArray();

  private final VectorBuffer buffer;
  private final long[] sums = new long[FEW];
  private final long[] sizes = new long[FEW];
  private int[] ids = {};
  private int size;
  private int count;
  private boolean widened;
  private boolean counted;

  public Groups(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  /** The count includes the groups of earlier batches. */
  public Groups of(int[] newIds, int newSize, int newCount) {
    ids = newIds;
    size = newSize;
    count = newCount;
    widened = false;
    counted = false;
    return this;
  }

  int[] ids() {
    return ids;
  }

  int size() {
    return size;
  }

  int count() {
    return count;
  }

  boolean areFew() {
    return count <= (Reductions.sumsUnderMasks() ? FEW : 1);
  }

  /** Where groups are few, the sum of each one's values. Valid until the next call. */
  long[] sums(long[] values) {
    return sumInto(sums, values);
  }

  /** Where groups are few, the number of rows in each. */
  long[] sizes() {
    if (count == 1) {
      sizes[0] = size;
    } else if (!counted) {
      counted = true;
      sumInto(sizes, ONES);
    }
    return sizes;
  }

  private long[] sumInto(long[] target, long[] values) {
    if (count == 1) {
      target[0] = Reductions.sum(values, size);
      return target;
    }
    long[] wideIds = buffer.longs(size);
    if (!widened) {
      widened = true;
      widen(ids, size, wideIds);
    }
    for (int first = 0; first < count; first += Reductions.GROUPS_PER_PASS) {
      Reductions.sumByGroup(wideIds, values, size, first, target);
    }
    return target;
  }

  private static void widen(int[] ids, int size, long[] wideIds) {
    for (int row = 0; row < size; row++) {
      wideIds[row] = ids[row];
    }
  }
}
