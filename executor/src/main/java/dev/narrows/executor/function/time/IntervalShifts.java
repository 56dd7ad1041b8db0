package dev.narrows.executor.function.time;

import static dev.narrows.executor.function.time.Intervals.read;
import static dev.narrows.executor.function.time.Intervals.write;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.time.TimeArithmetic.Direction;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.generator.ScalarFunction;

/** Moves times by intervals of months, days and time, and finds such intervals between them. */
final class IntervalShifts {
  private IntervalShifts() {}

  /** The months go first, then the days, and then the time. */
  @ScalarFunction({
    "add(timestamp, interval_compound) -> timestamp",
    "subtract(timestamp, interval_compound) -> timestamp"
  })
  static long shift(long value, Wide packed, Direction direction, Ticks ticks, Failures failures) {
    IntervalValue interval = direction.sign() > 0 ? read(packed) : read(packed).negated();
    long day = ticks.day(value);
    long shifted = interval.months() == 0 ? day : Calendar.plusMonths(day, interval.months());
    return ticks.at(
        shifted + interval.days() + Math.floorDiv(interval.seconds(), Ticks.SECONDS_PER_DAY),
        ticks.timeOfDay(value) + Intervals.timeOfDay(interval, ticks),
        failures);
  }

  @ScalarFunction({
    "add(timestamp_tz, interval_compound, string) -> timestamp_tz",
    "subtract(timestamp_tz, interval_compound, string) -> timestamp_tz"
  })
  static long shiftInZone(
      long value,
      Wide packed,
      Text zone,
      Direction direction,
      TimeZones zones,
      Ticks ticks,
      Failures failures) {
    IntervalValue interval = direction.sign() > 0 ? read(packed) : read(packed).negated();
    return plus(value, interval, zones.named(zone, failures), ticks, failures);
  }

  /**
   * The months and then the days each lead to an instant, as in PostgreSQL. A part that is zero
   * must be left out, or an instant in the hour that comes twice would move.
   */
  static long plus(long start, IntervalValue interval, Zone zone, Ticks ticks, Failures failures) {
    long value = start;
    if (interval.months() != 0) {
      long local = zone.toLocal(value, ticks, failures);
      long day = Calendar.plusMonths(ticks.day(local), interval.months());
      value = zone.toInstant(ticks.at(day, ticks.timeOfDay(local), failures), ticks, failures);
    }
    if (interval.days() != 0) {
      long local = zone.toLocal(value, ticks, failures);
      long day = ticks.day(local) + interval.days();
      value = zone.toInstant(ticks.at(day, ticks.timeOfDay(local), failures), ticks, failures);
    }
    return ticks.at(
        ticks.day(value) + Math.floorDiv(interval.seconds(), Ticks.SECONDS_PER_DAY),
        ticks.timeOfDay(value) + Intervals.timeOfDay(interval, ticks),
        failures);
  }

  /** The clock goes round. */
  @ScalarFunction({
    "add(time, interval_compound) -> time",
    "subtract(time, interval_compound) -> time"
  })
  static long shiftTime(long time, Wide packed, Direction direction, Ticks ticks) {
    return ticks.timeOfDay(time + direction.sign() * Intervals.timeOfDay(read(packed), ticks));
  }

  @ScalarFunction("timestamp_difference(timestamp, timestamp) -> interval_compound")
  static Wide difference(long end, long start, Ticks ticks, Failures failures) {
    long seconds = ticks.second(end) - ticks.second(start);
    long picoseconds = ticks.picoseconds(end) - ticks.picoseconds(start);
    return write(
        IntervalValue.of(0, 0, seconds, picoseconds / 1000).withWholeDays(), new Wide(), failures);
  }

  /** Subtracts field by field. A borrowed month is as long as that of the earlier timestamp. */
  @ScalarFunction("age(timestamp, timestamp) -> interval_compound")
  static Wide age(long end, long start, Ticks ticks, Failures failures) {
    return fieldsBetween(end, start, end < start, ticks, failures);
  }

  /** As in PostgreSQL the instants say which is earlier, though their wall clocks may disagree. */
  @ScalarFunction("age(timestamp_tz, timestamp_tz, string) -> interval_compound")
  static Wide ageInZone(
      long end, long start, Text name, TimeZones zones, Ticks ticks, Failures failures) {
    Zone zone = zones.named(name, failures);
    long localEnd = zone.toLocal(end, ticks, failures);
    long localStart = zone.toLocal(start, ticks, failures);
    return fieldsBetween(localEnd, localStart, end < start, ticks, failures);
  }

  private static Wide fieldsBetween(
      long end, long start, boolean isNegative, Ticks ticks, Failures failures) {
    long later = isNegative ? start : end;
    long earlier = isNegative ? end : start;
    long laterDay = ticks.day(later);
    long earlierDay = ticks.day(earlier);
    long time = ticks.timeOfDay(later) - ticks.timeOfDay(earlier);
    long days = (long) Calendar.dayOfMonth(laterDay) - Calendar.dayOfMonth(earlierDay);
    long months = Calendar.monthNumber(laterDay) - Calendar.monthNumber(earlierDay);
    if (time < 0) {
      time += ticks.perDay();
      days--;
    }
    if (days < 0) {
      days += Calendar.lengthOfMonth(Calendar.year(earlierDay), Calendar.month(earlierDay));
      months--;
    }
    IntervalValue age = new IntervalValue(months, days, 0, 0).plus(Intervals.ofTicks(time, ticks));
    return write(isNegative ? age.negated() : age, new Wide(), failures);
  }
}
