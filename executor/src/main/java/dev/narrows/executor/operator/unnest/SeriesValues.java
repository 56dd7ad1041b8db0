package dev.narrows.executor.operator.unnest;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.number.Series;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/** The series that three adjacent columns give: a start, a stop and a step. */
final class SeriesValues implements Sequences {
  private final int firstChannel;
  private final VectorBuffer[] flattened;
  private final VectorBuffer output;
  private long[] starts = {};
  private long[] steps = {};
  private Bounds bounds = Bounds.EMPTY;

  SeriesValues(int firstChannel, MemoryBudget memory) {
    this.firstChannel = firstChannel;
    flattened = VectorBuffer.array(3, memory);
    output = new VectorBuffer(memory);
  }

  @Override
  public void open(Batch input, long[] lengths) {
    LongVector start = argument(input, 0);
    LongVector stop = argument(input, 1);
    LongVector step = argument(input, 2);
    starts = start.values();
    steps = step.values();
    bounds = Bounds.of(start).union(Bounds.of(stop));
    for (int row = 0; row < input.size(); row++) {
      if (start.isNull(row) || stop.isNull(row) || step.isNull(row)) {
        lengths[row] = 0;

      } else {
        lengths[row] = length(starts[row], stop.values()[row], steps[row]);
      }
    }
  }

  @Override
  public Vector values(int[] rows, long[] positions, int size) {
    long[] values = output.longs(size);
    for (int index = 0; index < size; index++) {
      values[index] = starts[rows[index]] + positions[index] * steps[rows[index]];
    }
    return bounds.vector(values, null);
  }

  static long length(long start, long stop, long step) {
    if (step == 0) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "The step of generate_series is zero");
    }
    return Series.length(start, stop, step);
  }

  private LongVector argument(Batch input, int index) {
    return (LongVector) input.column(firstChannel + index).flatten(input.size(), flattened[index]);
  }
}
