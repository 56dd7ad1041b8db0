package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.function.number.Series;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;

/** Lists of the values from a start to a stop, in steps that must lead there. */
final class Progressions implements Kernel {
  private final VectorBuffer buffer;

  Progressions(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    long[] firsts = ((LongVector) arguments[0]).values();
    long[] stops = ((LongVector) arguments[1]).values();
    long[] steps = ((LongVector) arguments[2]).values();
    boolean[] nulls = Nulls.ofAny(arguments, size, buffer);
    int[] lengths = buffer.lengths(size);
    int total = 0;
    for (int row = 0; row < size; row++) {
      lengths[row] = nulls != null && nulls[row] ? 0 : length(firsts[row], stops[row], steps[row]);
      total = Picks.checkedCount((long) total + lengths[row]);
    }
    long[] values = buffer.longs(total);
    int end = 0;
    for (int row = 0; row < size; row++) {
      for (int index = 0; index < lengths[row]; index++) {
        values[end++] = firsts[row] + index * steps[row];
      }
    }
    LongVector elements = Bounds.measure(new LongVector(values, null), total).vector(values, null);
    return ListVector.endToEnd(lengths, size, elements, nulls, buffer);
  }

  private static int length(long start, long stop, long step) {
    if (start == stop) {
      return 1;
    }
    if (Long.signum(step) != Long.compare(stop, start)) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "The step of a sequence does not lead to its stop");
    }
    return Picks.checkedCount(Series.length(start, stop, step));
  }
}
