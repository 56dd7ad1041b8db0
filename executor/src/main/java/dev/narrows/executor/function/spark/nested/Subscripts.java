package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.generator.ScalarFunction;

/** Turns Spark's subscripts into positions for the engine's element_at, to which 0 means none. */
final class Subscripts {
  /** What a position outside the list gives. */
  enum Outside {
    ERROR,
    ZERO;

    static Outside of(Binding binding) {
      return binding.hasOption("outside", "ZERO") ? ZERO : ERROR;
    }
  }

  private Subscripts() {}

  /** Spark reads only the low 32 bits of an offset. */
  @ScalarFunction(value = "spark_position_of_offset(i64, i64) -> i64", options = Failures.ON_ERROR)
  static long ofOffset(long length, long offset, Failures failures) {
    int low = (int) offset;
    return low >= 0 && low < length ? low + 1L : failures.fail(Failure.NO_ELEMENT);
  }

  @ScalarFunction(value = "spark_position(i64, i64) -> i64", options = "outside: ERROR, ZERO")
  static long ofPosition(long length, long position, Outside outside, Failures failures) {
    if (position == 0) {
      return failures.fail(Failure.NOT_FROM_ONE);
    }
    // Spark's test of the bounds overflows on the least integer.
    if (position <= Integer.MIN_VALUE) {
      return failures.fail(Failure.UNSETTLED);
    }
    if (Math.abs(position) <= length) {
      return position;
    }
    return outside == Outside.ERROR ? failures.fail(Failure.NO_ELEMENT) : 0;
  }
}
