package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;

/** The time between two timestamps, as the clocks of a zone show them. */
final class Differences {
  private static final double SECONDS_PER_MONTH = 31 * SECONDS_PER_DAY;
  private static final double EIGHT_PLACES = 1e8;

  private Differences() {}

  /** Counts the whole units from the start to the end. */
  @ScalarFunction("spark_timestamp_diff[*](timestamp, timestamp, string) -> i64")
  static long inUnits(long start, long end, Text pin, Unit unit, Zones zones, Failures failures) {
    Zone zone = zones.get(pin);
    long from = WallClock.at(start, zone);
    long to = WallClock.at(end, zone);
    long fraction = Micros.fraction(end) - Micros.fraction(start);
    // Division truncates, so the two parts must have one sign.
    int borrowed = Long.signum(fraction) == -Long.signum(to - from) ? Long.signum(to - from) : 0;
    long seconds = to - from - borrowed;
    fraction += borrowed * Micros.PER_SECOND;
    return switch (unit) {
      case MICROSECOND -> Micros.of(seconds, fraction, failures);
      case MILLISECOND -> seconds * 1000 + fraction / Micros.PER_MILLISECOND;
      case SECOND -> seconds;
      case MINUTE -> seconds / 60;
      case HOUR -> seconds / 3600;
      case DAY, WEEK -> seconds / SECONDS_PER_DAY / unit.size;
      case MONTH, QUARTER, YEAR ->
          wholeMonths(WallClock.day(from), seconds / SECONDS_PER_DAY) / unit.size;
    };
  }

  @ScalarFunction("spark_months_between(timestamp, timestamp, boolean, string) -> fp64")
  static double inMonths(
      long end, long start, boolean rounds, Text pin, Zones zones, Failures failures) {
    Zone zone = zones.get(pin);
    long endDate = WallClock.day(WallClock.at(end, zone));
    long startDate = WallClock.day(WallClock.at(start, zone));
    double months = (double) (Calendar.monthNumber(endDate) - Calendar.monthNumber(startDate));
    int days = Calendar.dayOfMonth(endDate) - Calendar.dayOfMonth(startDate);
    if (days == 0 || (endsMonth(endDate) && endsMonth(startDate))) {
      return months;
    }
    long seconds =
        days * SECONDS_PER_DAY
            + (end - ZoneFunctions.startOfDay(endDate, zone, failures)) / Micros.PER_SECOND
            - (start - ZoneFunctions.startOfDay(startDate, zone, failures)) / Micros.PER_SECOND;
    double exact = months + (double) seconds / SECONDS_PER_MONTH;
    return rounds ? (double) Math.round(exact * EIGHT_PLACES) / EIGHT_PLACES : exact;
  }

  /** A month is whole once the day of the month has come again. */
  private static long wholeMonths(long start, long days) {
    return (position(start + days) - position(start)) / 32;
  }

  private static long position(long date) {
    return Calendar.monthNumber(date) * 32 + Calendar.dayOfMonth(date);
  }

  private static boolean endsMonth(long date) {
    return Calendar.dayOfMonth(date + 1) == 1;
  }
}
