package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.generator.ScalarFunction;

/** Sums and signs of intervals of one kind, which overflow as the integers that hold them do. */
final class IntervalSums {
  private IntervalSums() {}

  @ScalarFunction(
      value = {
        "spark_add(interval_year, interval_year) -> interval_year",
        "spark_add(interval_day, interval_day) -> interval_day"
      },
      options = ON_ERROR)
  static long add(long left, long right, LongRange range, Failures failures) {
    return range.add(left, right, failures);
  }

  @ScalarFunction(
      value = {
        "spark_subtract(interval_year, interval_year) -> interval_year",
        "spark_subtract(interval_day, interval_day) -> interval_day"
      },
      options = ON_ERROR)
  static long subtract(long left, long right, LongRange range, Failures failures) {
    return range.subtract(left, right, failures);
  }

  @ScalarFunction({
    "spark_negate(interval_year) -> interval_year",
    "spark_negate(interval_day) -> interval_day"
  })
  static long negate(long value, LongRange range, Failures failures) {
    return range.subtract(0, value, failures);
  }

  @ScalarFunction({
    "spark_abs(interval_year) -> interval_year",
    "spark_abs(interval_day) -> interval_day"
  })
  static long abs(long value, LongRange range, Failures failures) {
    return value < 0 ? negate(value, range, failures) : value;
  }
}
