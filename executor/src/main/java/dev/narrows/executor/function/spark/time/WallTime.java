package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;

/** The fields of a date and time that is being read or written. It is reused for each row. */
final class WallTime {
  long year;
  long month;
  long day;
  long hour;
  long minute;
  long second;
  long micros;

  /** In seconds east of Greenwich. */
  long offset;

  static WallTime of(Binding unused) {
    return new WallTime();
  }

  /** The fields that a text leaves out are those of the start of 1970. */
  WallTime clear() {
    year = 1970;
    month = 1;
    day = 1;
    return setTime(0, 0);
  }

  WallTime set(long timestamp, Zone zone) {
    offset = zone.offsetAt(Micros.second(timestamp));
    long local = Micros.second(timestamp) + offset;
    return setDate(WallClock.day(local))
        .setTime(WallClock.secondOfDay(local), Micros.fraction(timestamp));
  }

  WallTime setDate(long days) {
    year = Calendar.year(days);
    month = Calendar.month(days);
    day = Calendar.dayOfMonth(days);
    return this;
  }

  boolean exists() {
    return Calendar.exists(year, month, day)
        && (hour | minute | second) >= 0
        && hour < 24
        && minute < 60
        && second < 60;
  }

  long days() {
    return Calendar.days(year, (int) month, (int) day);
  }

  /** In seconds since the start of 1970 on the same clock. */
  long local() {
    return days() * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second;
  }

  long toTimestamp(Zone zone, Failures failures) {
    return Micros.of(WallClock.instantOf(local(), zone), micros, failures);
  }

  private WallTime setTime(long secondOfDay, long fraction) {
    hour = secondOfDay / 3600;
    minute = secondOfDay / 60 % 60;
    second = secondOfDay % 60;
    micros = fraction;
    return this;
  }
}
