package dev.narrows.executor.function.spark.aggregate;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.spark.hash.BloomLayout;
import dev.narrows.generator.ScalarFunction;

/** The functions of single values from which Spark's aggregates are put together. */
final class AggregateSteps {
  /** Sums of fourth powers of numbers up to here stay finite. */
  private static final double MODERATE = 1e70;

  private AggregateSteps() {}

  /**
   * Fails for true, where Spark's result depends on its hash tables or on the order of its sums.
   */
  @ScalarFunction("spark_unsettled(boolean) -> boolean")
  static boolean unsettled(boolean condition, Failures failures) {
    if (condition) {
      failures.mark(Failure.UNSETTLED);
    }
    return false;
  }

  /** Whether moments that overflow end as NaN or as infinity depends on how they are added up. */
  @ScalarFunction("spark_moderate(fp64) -> fp64")
  static double moderate(double value, Failures failures) {
    if (Math.abs(value) > MODERATE && Double.isFinite(value)) {
      failures.mark(Failure.UNSETTLED);
    }
    return value;
  }

  @ScalarFunction("spark_is_negative_zero(float) -> boolean")
  static boolean isNegativeZero(double value) {
    return Double.doubleToRawLongBits(value) == Long.MIN_VALUE;
  }

  /** Weighs the values before and after a fraction of the way through so many. */
  @ScalarFunction("spark_interpolate(fp64, fp64, i64, fp64) -> fp64")
  static double interpolate(double before, double after, long count, double fraction) {
    double place = (count - 1) * fraction;
    return (Math.ceil(place) - place) * before + (place - Math.floor(place)) * after;
  }

  @ScalarFunction("spark_is_empty_filter(binary) -> boolean")
  static boolean isEmptyFilter(Text filter, Failures failures) {
    int header = BloomLayout.of(filter.data(), filter.start(), filter.length()).headerBytes();
    for (int at = filter.start() + header; at < filter.start() + filter.length(); at++) {
      if (filter.data()[at] != 0) {
        return false;
      }
    }
    return true;
  }

  @ScalarFunction("spark_truncate(fp64) -> i64")
  static long truncate(double value) {
    return (long) value;
  }

  @ScalarFunction({"spark_months(i32) -> interval_year", "spark_microseconds(i64) -> interval_day"})
  static long interval(long units) {
    return units;
  }
}
