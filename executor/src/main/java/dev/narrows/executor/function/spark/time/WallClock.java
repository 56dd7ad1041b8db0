package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;

import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;

/** Between instants and the clocks of a zone, both in seconds, by the rules of java.time. */
final class WallClock {
  private WallClock() {}

  static long at(long micros, Zone zone) {
    long instant = Micros.second(micros);
    return instant + zone.offsetAt(instant);
  }

  static long day(long local) {
    return Math.floorDiv(local, SECONDS_PER_DAY);
  }

  static long secondOfDay(long local) {
    return Math.floorMod(local, SECONDS_PER_DAY);
  }

  static long instantOf(long local, Zone zone) {
    return local - zone.earlierOffsetOfLocal(local);
  }

  /** A time that comes twice keeps the offset from which it was reached, if it can. */
  static long instantOf(long local, int preferredOffset, Zone zone) {
    return zone.offsetAt(local - preferredOffset) == preferredOffset
        ? local - preferredOffset
        : instantOf(local, zone);
  }

  static long plusDays(long instant, long days, Zone zone) {
    if (days == 0) {
      return instant;
    }
    int offset = zone.offsetAt(instant);
    return instantOf(instant + offset + days * SECONDS_PER_DAY, offset, zone);
  }

  static long plusMonths(long instant, long months, Zone zone) {
    if (months == 0) {
      return instant;
    }
    long day = day(instant + zone.offsetAt(instant));
    return plusDays(instant, Calendar.plusMonths(day, months) - day, zone);
  }
}
