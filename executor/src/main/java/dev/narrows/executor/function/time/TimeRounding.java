package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;

/** The functions round_temporal and round_calendar. In a zone, they round the wall-clock time. */
final class TimeRounding {
  private TimeRounding() {}

  /** The unit from whose last start round_calendar counts. */
  enum Origin {
    YEAR,
    MONTH,
    MONDAY_WEEK,
    SUNDAY_WEEK,
    ISO_WEEK,
    US_WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND;

    static Origin of(Binding binding) {
      return binding.enumeration(2, Origin.class);
    }

    long before(long value, Ticks ticks, Failures failures) {
      long day = ticks.day(value);
      long time = ticks.timeOfDay(value);
      return switch (this) {
        case YEAR -> ticks.at(day - Calendar.dayOfYear(day), 0, failures);
        case MONTH -> ticks.at(day - Calendar.dayOfMonth(day) + 1, 0, failures);
        case MONDAY_WEEK, ISO_WEEK -> ticks.at(day - Calendar.dayOfWeek(day), 0, failures);
        case SUNDAY_WEEK, US_WEEK -> ticks.at(day - Calendar.dayOfWeek(day + 1), 0, failures);
        case DAY -> ticks.at(day, 0, failures);
        case HOUR -> ticks.at(day, time - time % (3600 * ticks.perSecond()), failures);
        case MINUTE -> ticks.at(day, time - time % (60 * ticks.perSecond()), failures);
        case SECOND -> ticks.at(day, time - time % ticks.perSecond(), failures);
        case MILLISECOND ->
            ticks.at(day, time - time % Math.max(1, ticks.perSecond() / 1000), failures);
      };
    }
  }

  @ScalarFunction(
      value = "round_temporal[*](timestamp, i64, timestamp) -> timestamp",
      shortcut = EvenFloor.class)
  static long timestamp(long value, long multiple, long origin, Grid grid, Failures failures) {
    return grid.round(value, multiple, origin, failures);
  }

  @ScalarFunction(
      value = "round_temporal[*](timestamp, i64, string, timestamp) -> timestamp",
      shortcut = EvenFloor.class)
  static long inZone(
      long value,
      long multiple,
      Text name,
      long origin,
      Grid grid,
      TimeZones zones,
      Ticks ticks,
      Failures failures) {
    Zone zone = zones.named(name, failures);
    long local = zone.toLocal(value, ticks, failures);
    long rounded = grid.round(local, multiple, zone.toLocal(origin, ticks, failures), failures);
    return zone.toInstantLike(value, rounded, ticks, failures);
  }

  @ScalarFunction("date_trunc[HOUR](timestamp_tz, string) -> timestamp_tz")
  static long startOfHour(long value, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    return startOf(3600, value, zones.named(zone, failures), ticks, failures);
  }

  @ScalarFunction("date_trunc[MINUTE](timestamp_tz, string) -> timestamp_tz")
  static long startOfMinute(
      long value, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    return startOf(60, value, zones.named(zone, failures), ticks, failures);
  }

  /** As in PostgreSQL the value's offset is kept, even if the clocks changed within the unit. */
  private static long startOf(int seconds, long value, Zone zone, Ticks ticks, Failures failures) {
    long local = zone.toLocal(value, ticks, failures);
    long excess = Math.floorMod(local, seconds * ticks.perSecond());
    return LongRange.ALL.subtract(value, excess, failures);
  }

  @ScalarFunction("round_temporal[*](date, i64, date) -> date")
  static long date(
      long date,
      long multiple,
      long origin,
      Grid grid,
      Ticks ticks,
      LongRange range,
      Failures failures) {
    long midnight = grid.round(date * ticks.perDay(), multiple, origin * ticks.perDay(), failures);
    return range.fit(ticks.day(midnight), failures);
  }

  /** The clock goes round. */
  @ScalarFunction("round_temporal[*](time, i64, time) -> time")
  static long time(
      long time, long multiple, long origin, Grid grid, Ticks ticks, Failures failures) {
    return ticks.timeOfDay(grid.round(time, multiple, origin, failures));
  }

  @ScalarFunction("round_calendar[*](timestamp, i64) -> timestamp")
  static long calendarTimestamp(
      long value, long multiple, Origin origin, Grid grid, Ticks ticks, Failures failures) {
    return grid.round(value, multiple, origin.before(value, ticks, failures), failures);
  }

  @ScalarFunction("round_calendar[*](timestamp, i64, string) -> timestamp")
  static long calendarInZone(
      long value,
      long multiple,
      Text name,
      Origin origin,
      Grid grid,
      TimeZones zones,
      Ticks ticks,
      Failures failures) {
    Zone zone = zones.named(name, failures);
    long local = zone.toLocal(value, ticks, failures);
    long rounded = calendarTimestamp(local, multiple, origin, grid, ticks, failures);
    return zone.toInstantLike(value, rounded, ticks, failures);
  }

  // For dates and times the specification declares a second origin, and gives it no meaning.

  @ScalarFunction("round_calendar[*](date, i64, date) -> date")
  static long calendarDate(
      long date,
      long multiple,
      long unused,
      Origin origin,
      Grid grid,
      Ticks ticks,
      LongRange range,
      Failures failures) {
    long start = ticks.day(origin.before(date * ticks.perDay(), ticks, failures));
    return date(date, multiple, start, grid, ticks, range, failures);
  }

  @ScalarFunction("round_calendar[*](time, i64, time) -> time")
  static long calendarTime(
      long time,
      long multiple,
      long unused,
      Origin origin,
      Grid grid,
      Ticks ticks,
      Failures failures) {
    return time(time, multiple, origin.before(time, ticks, failures), grid, ticks, failures);
  }
}
