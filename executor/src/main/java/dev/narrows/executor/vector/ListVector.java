package dev.narrows.executor.vector;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.type.Value;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists, as ranges of one shared vector, which may be longer than any batch. The ranges may
 * overlap, leave gaps and come in any order. A map's elements are a {@link StructVector} of its
 * keys and values.
 */
public record ListVector(int[] starts, int[] lengths, Vector elements, boolean @Nullable [] nulls)
    implements FlatVector {
  /** Lists of these lengths, one after another. Only the buffer's starts are used. */
  public static ListVector endToEnd(
      int[] lengths, int size, Vector elements, boolean @Nullable [] nulls, VectorBuffer buffer) {
    int[] starts = buffer.starts(size);
    int end = 0;
    for (int row = 0; row < size; row++) {
      starts[row] = end;
      end += lengths[row];
    }
    return new ListVector(starts, lengths, elements, nulls);
  }

  @Override
  public Value get(int row) {
    if (isNull(row)) {
      return Value.NULL;
    }
    return new Value.OfList(
        IntStream.range(starts[row], starts[row] + lengths[row]).mapToObj(elements::get).toList());
  }

  @Override
  public ListVector withNulls(boolean @Nullable [] newNulls) {
    return new ListVector(starts, lengths, elements, newNulls);
  }

  @Override
  public ListVector gather(Selection rows, VectorBuffer buffer) {
    return new ListVector(
        rows.gather(starts, buffer.starts(rows.size())),
        rows.gather(lengths, buffer.lengths(rows.size())),
        elements,
        rows.gatherNulls(nulls, buffer));
  }

  /** The same ranges of another vector. */
  public ListVector withElements(Vector newElements) {
    return new ListVector(starts, lengths, newElements, nulls);
  }

  /** The number of a row's elements, which is 0 for a NULL. */
  public int length(int row) {
    return nulls != null && nulls[row] ? 0 : lengths[row];
  }

  /** Where the elements of some rows are, list after list, written into the buffer's codes. */
  public Selection elementPositions(int from, int to, VectorBuffer buffer) {
    long total = 0;
    for (int row = from; row < to; row++) {
      total += length(row);
    }
    if (total > VectorBuffer.MAX_BYTES) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "The lists of one batch are past the limit of 2^31 elements");
    }
    int[] positions = buffer.codes((int) total);
    int count = 0;
    int end = 0;
    boolean ascending = true;
    for (int row = from; row < to; row++) {
      int length = length(row);
      if (length > 0) {
        int start = starts[row];
        Positions.fill(start, 1, length, positions, count);
        ascending &= start >= end;
        end = start + length;
        count += length;
      }
    }
    return ascending
        ? Selection.ascending(positions, count)
        : Selection.unordered(positions, count);
  }
}
