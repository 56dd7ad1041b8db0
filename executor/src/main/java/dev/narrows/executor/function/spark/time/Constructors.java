package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;
import java.time.Year;

/** Makes dates, timestamps and intervals from their fields. Seconds have six decimal places. */
final class Constructors {
  /** Spark gives NULL for fields that do not exist, but never for a result that is out of range. */
  static final String ON_INVALID = "on_invalid_time: ERROR, NULL";

  private Constructors() {}

  @ScalarFunction(value = "spark_make_date(i32, i32, i32) -> date", options = ON_INVALID)
  static long date(long year, long month, long day, LongRange range, Failures failures) {
    return Math.abs(year) <= Year.MAX_VALUE && Calendar.exists(year, month, day)
        ? range.fit(Calendar.days(year, (int) month, (int) day), failures)
        : failures.fail(Failure.NO_SUCH_TIME);
  }

  @ScalarFunction(
      value = {
        "spark_make_timestamp(i32, i32, i32, i32, i32, decimal, string) -> timestamp_tz",
        "spark_make_timestamp(i32, i32, i32, i32, i32, decimal, string) -> timestamp_local"
      },
      options = ON_INVALID)
  static long timestamp(
      long year,
      long month,
      long day,
      long hour,
      long minute,
      Wide seconds,
      Text pin,
      Zones zones,
      WallTime time,
      Failures failures) {
    Zone zone = zones.get(pin, failures);
    // Spark keeps the seconds in an int, and takes exactly 60 for the start of the next minute.
    int second = (int) Micros.second(seconds.low());
    long fraction = Micros.fraction(seconds.low());
    int leap = second == 60 && fraction == 0 ? 1 : 0;
    time.year = year;
    time.month = month;
    time.day = day;
    time.hour = hour;
    time.minute = minute;
    time.second = second - (long) leap;
    time.micros = fraction;
    if (Math.abs(year) > Year.MAX_VALUE || !time.exists()) {
      return failures.fail(Failure.NO_SUCH_TIME);
    }
    time.second += leap;
    return time.toTimestamp(zone, failures);
  }

  @ScalarFunction("spark_make_ym_interval(i32, i32) -> interval_year")
  static long yearMonth(long years, long months, LongRange range, Failures failures) {
    return range.add(range.multiply(years, 12, failures), months, failures);
  }

  @ScalarFunction("spark_make_dt_interval(i32, i32, i32, decimal) -> interval_day")
  static long dayTime(
      long days, long hours, long minutes, Wide seconds, LongRange range, Failures failures) {
    long micros =
        range.add(seconds.low(), range.multiply(days, Micros.PER_DAY, failures), failures);
    micros = range.add(micros, hours * Micros.PER_HOUR, failures);
    return range.add(micros, minutes * Micros.PER_MINUTE, failures);
  }
}
