package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.generator.ScalarFunction;

/** Spark's equal buckets, which multiply before they divide, and give NULL for bad bounds. */
final class WidthBuckets {
  private WidthBuckets() {}

  @ScalarFunction(
      value = "spark_width_bucket(fp64, fp64, fp64, i64) -> i64",
      options = Failures.NEVER_FAILS)
  static long bucket(double value, double first, double last, long count, Failures failures) {
    boolean hasBuckets =
        count > 0
            && count < Long.MAX_VALUE
            && first != last
            && Double.isFinite(first)
            && Double.isFinite(last);
    if (!hasBuckets || Double.isNaN(value)) {
      return failures.fail(Failure.NO_BUCKETS);
    }
    if (first < last ? value < first : value > first) {
      return 0;
    }
    if (first < last ? value >= last : value <= last) {
      return count + 1;
    }
    return (long) ((double) count * Math.abs(value - first) / Math.abs(last - first)) + 1;
  }
}
