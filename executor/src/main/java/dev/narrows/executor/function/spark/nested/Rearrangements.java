package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;

/** The functions that place elements by their positions alone, whatever their values. */
final class Rearrangements {
  private final Picks picks;
  private final VectorBuilder pool;
  private final VectorBuffer flattened;
  private final VectorBuffer buffer;

  Rearrangements(Type element, MemoryBudget memory) {
    picks = new Picks(element, memory);
    pool = new VectorBuilder(element, memory);
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
  }

  /** A NULL among the lists gives NULL. */
  FlatVector flatten(FlatVector[] arguments, int size) {
    ListVector outer = (ListVector) arguments[0];
    ListVector inner = (ListVector) outer.elements();
    boolean[] nulls = buffer.nulls(size);
    picks.open(size);
    for (int row = 0; row < size; row++) {
      nulls[row] = outer.isNull(row) || Searches.holdsNull(outer, row);
      int start = outer.starts()[row];
      for (int list = start; list < start + outer.length(row); list++) {
        picks.addRange(inner.starts()[list], inner.length(list));
      }
      picks.endRow(row);
    }
    return picks.from(inner.elements(), nulls);
  }

  FlatVector reverse(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    picks.open(size);
    for (int row = 0; row < size; row++) {
      for (int index = lists.length(row) - 1; index >= 0; index--) {
        picks.add(lists.starts()[row] + index);
      }
      picks.endRow(row);
    }
    return picks.from(lists.elements(), lists.nulls());
  }

  FlatVector repeat(FlatVector[] arguments, int size) {
    LongVector counts = (LongVector) arguments[1];
    picks.open(size);
    for (int row = 0; row < size; row++) {
      picks.repeat(row, counts.isNull(row) ? 0 : Math.max(counts.values()[row], 0));
      picks.endRow(row);
    }
    return picks.from(arguments[0], counts.nulls());
  }

  FlatVector slice(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    long[] firsts = ((LongVector) arguments[1]).values();
    long[] counts = ((LongVector) arguments[2]).values();
    boolean[] nulls = Nulls.ofAny(arguments, size, buffer);
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    for (int row = 0; row < size; row++) {
      starts[row] = 0;
      lengths[row] = 0;
      if (nulls != null && nulls[row]) {
        continue;
      }
      if (firsts[row] == 0 || counts[row] < 0) {
        throw new QueryException(
            ErrorCode.INVALID_VALUE, "A slice starts at 0, or has a negative length");
      }
      int length = lists.length(row);
      long offset = firsts[row] < 0 ? length + firsts[row] : firsts[row] - 1;
      if (offset >= 0 && offset < length) {
        if (offset + counts[row] > Integer.MAX_VALUE) {
          // Spark's interpreter overflows here, and its generated code does not.
          throw QueryException.unsupported("A slice that ends past 2^31 elements");
        }
        starts[row] = lists.starts()[row] + (int) offset;
        lengths[row] = (int) Math.min(counts[row], length - offset);
      }
    }
    return new ListVector(starts, lengths, lists.elements(), nulls);
  }

  /**
   * Of a list, a position and an item. NULLs fill the gap to a position outside the list.
   *
   * @param appending the position at which the item comes last: -1, or 0 under Spark's old rule
   */
  FlatVector insert(FlatVector[] arguments, int size, int appending) {
    FlatLists lists = FlatLists.of(arguments[0], size, flattened);
    LongVector positions = (LongVector) arguments[1];
    boolean[] nulls = Nulls.ofAny(Arrays.copyOf(arguments, 2), size, buffer);
    pool.clear();
    pool.append(lists.elements(), lists.elementCount());
    pool.append(arguments[2], size);
    picks.open(size);
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        long position = positions.values()[row];
        if (position == 0) {
          throw new QueryException(ErrorCode.INVALID_VALUE, "Nothing can be inserted at 0");
        }
        insertAt(
            position > 0 ? position - 1 : lists.length(row) + position - appending, lists, row);
      }
      picks.endRow(row);
    }
    return picks.from(pool.build(), nulls);
  }

  private void insertAt(long offset, FlatLists lists, int row) {
    int length = lists.length(row);
    int before = Math.clamp(offset, 0, length);
    picks.addRange(lists.start(row), before);
    picks.addNulls(Math.max(offset - length, 0));
    picks.add(lists.elementCount() + row);
    picks.addNulls(Math.max(-offset, 0));
    picks.addRange(lists.start(row) + before, length - before);
  }
}
