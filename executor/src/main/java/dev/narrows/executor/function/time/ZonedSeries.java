package dev.narrows.executor.function.time;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.extensions.text.ZoneNames;
import dev.narrows.generator.ScalarFunction;

/**
 * Lists of instants whose step has the days and months of a zone. Each is the one before it plus
 * the step, so a series that a skipped hour has moved stays there.
 */
@ScalarFunction(
    value = "series_in_zone(timestamp_tz, timestamp_tz, interval_compound, string) -> any",
    canFail = true)
public final class ZonedSeries implements Kernel {
  private static final int MOST_VALUES = 100_000_000;

  private final Zone zone;
  private final Ticks ticks;
  private final Failures failures;
  private final VectorBuffer buffer;

  public ZonedSeries(KernelContext context) {
    Binding binding = context.binding();
    if (!binding.resultType().equals(new Type.ListOf(binding.argumentType(0)))
        || !(context.literals().getLast().orElse(Value.NULL) instanceof Value.OfBytes name)) {
      throw QueryException.unsupported(
          "series_in_zone without a literal zone, or of another type than a list of its start's,");
    }
    zone =
        ZoneNames.inPlan(name.text())
            .map(Zone::of)
            .orElseThrow(() -> invalid("The time zone " + name.text() + " is not known"));
    ticks = Ticks.of(binding);
    failures = new Failures(context);
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    long[] starts = ((LongVector) arguments[0]).values();
    long[] stops = ((LongVector) arguments[1]).values();
    boolean[] nulls = Nulls.ofAny(arguments, size, buffer);
    failures.start(arguments, nulls, size);
    int[] lengths = buffer.lengths(size);
    int total = 0;
    for (int row = 0; row < size; row++) {
      boolean isNull = nulls != null && nulls[row];
      lengths[row] =
          isNull ? 0 : length(starts[row], stops[row], step(arguments, row), MOST_VALUES - total);
      total += lengths[row];
    }
    long[] values = buffer.longs(total);
    int end = 0;
    for (int row = 0; row < size; row++) {
      if (lengths[row] > 0) {
        fill(values, end, lengths[row], starts[row], step(arguments, row));
        end += lengths[row];
      }
    }
    return ListVector.endToEnd(lengths, size, new LongVector(values, null), nulls, buffer);
  }

  private int length(long start, long stop, IntervalValue step, int most) {
    if (step.length() == 0 && step.nanoseconds() == 0) {
      throw invalid("The step of generate_series is zero");
    }
    int direction = step.length() < 0 ? -1 : 1;
    int length = 0;
    for (long time = start; Long.compare(time, stop) != direction; length++) {
      long next = next(time, step);
      if (Long.compare(next, time) != direction) {
        throw invalid("The step of generate_series doesn't always lead one way");
      }
      if (length == most) {
        throw new QueryException(
            ErrorCode.LIMIT_EXCEEDED,
            "generate_series in a time zone is past the limit of %,d values at once"
                .formatted(MOST_VALUES));
      }
      time = next;
    }
    return length;
  }

  private void fill(long[] values, int first, int length, long start, IntervalValue step) {
    values[first] = start;
    for (int index = first + 1; index < first + length; index++) {
      values[index] = next(values[index - 1], step);
    }
  }

  private long next(long time, IntervalValue step) {
    long next = IntervalShifts.plus(time, step, zone, ticks, failures);
    if (failures.isMarked()) {
      throw new QueryException(
          ErrorCode.OUT_OF_RANGE, "A step of generate_series leaves the range of timestamps");
    }
    return next;
  }

  private static IntervalValue step(FlatVector[] arguments, int row) {
    return IntervalValue.unpack(arguments[2].get(row));
  }

  private static QueryException invalid(String message) {
    return new QueryException(ErrorCode.INVALID_VALUE, message);
  }
}
