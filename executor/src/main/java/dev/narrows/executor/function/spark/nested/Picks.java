package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.nested.ElementPicker;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A batch of lists in the making, as positions among elements that are gathered at the end. */
final class Picks {
  private final ElementPicker picker;
  private final VectorBuffer buffer;
  private int[] starts = {};
  private int[] lengths = {};
  private int[] positions = {};
  private int count;
  private int rowStart;
  private boolean hasNulls;

  Picks(Type element, MemoryBudget memory) {
    picker = new ElementPicker(element, memory);
    buffer = new VectorBuffer(memory);
  }

  /** The number of elements in a batch, or an error if a vector can't hold so many. */
  static int checkedCount(long count) {
    if (count > VectorBuffer.MAX_BYTES) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "The lists of one batch are past the limit of 2^31 elements");
    }
    return (int) count;
  }

  void open(int size) {
    starts = buffer.starts(size);
    lengths = buffer.lengths(size);
    count = 0;
    rowStart = 0;
    hasNulls = false;
  }

  void add(int position) {
    reserve(1);
    positions[count++] = position;
  }

  void addRange(int start, int length) {
    reserve(length);
    for (int index = 0; index < length; index++) {
      positions[count + index] = start + index;
    }
    count += length;
  }

  void repeat(int position, long times) {
    reserve(times);
    Arrays.fill(positions, count, count + (int) times, position);
    count += (int) times;
    hasNulls |= position == ElementPicker.ABSENT && times > 0;
  }

  void addNulls(long times) {
    repeat(ElementPicker.ABSENT, times);
  }

  /** Changes an element of the list that is being made. */
  void set(int index, int position) {
    positions[rowStart + index] = position;
  }

  /** Every row must be ended, in order. */
  void endRow(int row) {
    starts[row] = rowStart;
    lengths[row] = count - rowStart;
    rowStart = count;
  }

  ListVector from(Vector source, boolean @Nullable [] nulls) {
    Vector elements =
        hasNulls
            ? picker.pick(source, positions, count)
            : source.gather(Selection.unordered(positions, count), buffer.child(0));
    return new ListVector(starts, lengths, elements, nulls);
  }

  private void reserve(long more) {
    if (count + more > positions.length) {
      positions = buffer.codes(checkedCount(count + more));
    }
  }
}
