package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.generator.ScalarFunction;

/** Arithmetic on dates. Where Spark counts days in an int without a check, they wrap here too. */
final class Dates {
  private Dates() {}

  @ScalarFunction("spark_date_add(date, i32) -> date")
  static long add(long date, long days) {
    return wrap(date + days);
  }

  @ScalarFunction({"spark_date_sub(date, i32) -> date", "spark_date_diff(date, date) -> i32"})
  static long subtract(long date, long days) {
    return wrap(date - days);
  }

  @ScalarFunction("spark_add_months(date, i32) -> date")
  static long addMonths(long date, long months, LongRange range, Failures failures) {
    return range.fit(Calendar.plusMonths(date, months), failures);
  }

  /** Shifts, unlike a cast to int and back, keep a vectorized loop in lanes of one width. */
  private static long wrap(long days) {
    return days << Integer.SIZE >> Integer.SIZE;
  }
}
