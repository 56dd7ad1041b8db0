package dev.narrows.executor.function.number;

/** Evenly spaced values. */
public record Series(long start, long step, long length) {
  /** The number of values, or {@code Long.MAX_VALUE} if there are more. The step is not zero. */
  public static long length(long start, long stop, long step) {
    if (step > 0 ? start > stop : start < stop) {
      return 0;
    }
    long steps = Long.divideUnsigned(step > 0 ? stop - start : start - stop, Math.abs(step));
    return steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1;
  }

  public long at(long position) {
    return start + position * step;
  }
}
