package dev.narrows.executor.function.spark.time;

import dev.narrows.generator.ScalarFunction;

/** The fields of intervals. Each has the sign of the whole. */
final class IntervalParts {
  private IntervalParts() {}

  @ScalarFunction("spark_interval_part[YEAR](interval_year) -> i32")
  static long years(long months) {
    return months / 12;
  }

  @ScalarFunction("spark_interval_part[MONTH](interval_year) -> i32")
  static long months(long months) {
    return months % 12;
  }

  @ScalarFunction("spark_interval_part[DAY](interval_day) -> i32")
  static long days(long micros) {
    return micros / Micros.PER_DAY;
  }

  @ScalarFunction("spark_interval_part[HOUR](interval_day) -> i32")
  static long hours(long micros) {
    return micros / Micros.PER_HOUR % 24;
  }

  @ScalarFunction("spark_interval_part[MINUTE](interval_day) -> i32")
  static long minutes(long micros) {
    return micros / Micros.PER_MINUTE % 60;
  }

  @ScalarFunction("spark_interval_part[SECOND](interval_day) -> i32")
  static long seconds(long micros) {
    return micros / Micros.PER_SECOND % 60;
  }

  /** The seconds count too. */
  @ScalarFunction("spark_interval_part[MICROSECOND](interval_day) -> i32")
  static long microseconds(long micros) {
    return micros % Micros.PER_MINUTE;
  }
}
