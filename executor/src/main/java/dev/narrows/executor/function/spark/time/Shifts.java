package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;

/**
 * Moves timestamps. Months and days are those of the zone's clocks, and the rest is elapsed time.
 */
final class Shifts {
  private static final LongRange INTEGERS = LongRange.ofType(Type.INTEGER);

  private Shifts() {}

  /** Under ANSI, Spark adds no time to a date. */
  record TimePart(boolean isAllowed) {
    static TimePart of(Binding binding) {
      return new TimePart(binding.hasOption("time_part", "ADD"));
    }
  }

  @ScalarFunction(
      value = "spark_add_interval(timestamp, i32, i32, i64, string) -> timestamp",
      options = Failures.ON_ERROR)
  static long byParts(
      long value, long months, long days, long micros, Text zone, Zones zones, Failures failures) {
    return shift(value, months, days, micros, zones.get(zone), failures);
  }

  @ScalarFunction(
      value = "spark_add_interval(date, i32, i32, i64, string) -> date",
      options = "time_part: ERROR, ADD")
  static long dateByParts(
      long date,
      long months,
      long days,
      long micros,
      Text pin,
      TimePart timePart,
      Zones zones,
      Failures failures) {
    if (micros == 0) {
      return INTEGERS.fit(Calendar.plusMonths(date, months) + days, failures);
    }
    if (!timePart.isAllowed()) {
      return failures.fail(Failure.INTERVAL_PART);
    }
    Zone zone = zones.get(pin);
    long start = ZoneFunctions.startOfDay(date, zone, failures);
    return WallClock.day(WallClock.at(shift(start, months, days, micros, zone, failures), zone));
  }

  @ScalarFunction(
      value = "spark_add_day_time(timestamp, interval_day, string) -> timestamp",
      options = Failures.ON_ERROR)
  static long byDayTime(long value, long interval, Text zone, Zones zones, Failures failures) {
    return shift(
        value, 0, interval / Micros.PER_DAY, interval % Micros.PER_DAY, zones.get(zone), failures);
  }

  @ScalarFunction("spark_timestamp_add[*](timestamp, i64, string) -> timestamp")
  static long byUnits(long value, long count, Text pin, Unit unit, Zones zones, Failures failures) {
    Zone zone = zones.get(pin);
    long amount = LongRange.ALL.multiply(count, unit.size, failures);
    return switch (unit) {
      case YEAR, QUARTER, MONTH ->
          shift(value, INTEGERS.fit(amount, failures), 0, 0, zone, failures);
      case WEEK, DAY -> shift(value, 0, INTEGERS.fit(amount, failures), 0, zone, failures);
      default -> LongRange.ALL.add(value, amount, failures);
    };
  }

  private static long shift(
      long value, long months, long days, long micros, Zone zone, Failures failures) {
    long instant =
        WallClock.plusDays(WallClock.plusMonths(Micros.second(value), months, zone), days, zone);
    return Micros.of(
        instant + Micros.second(micros),
        Micros.fraction(value) + Micros.fraction(micros),
        failures);
  }
}
