package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.VectorBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * The calendar of {@code java.util}, in which older Sparks wrote: Julian until 1582, and with no
 * local mean time before 1900. A value is rebased to the proleptic Gregorian one that reads the
 * same on a clock in the writer's zone.
 */
final class HybridCalendar implements StoredCalendar {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long START_OF_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  private final String zone;

  /** Zero for dates. */
  private final long unitsPerSecond;

  private HybridCalendar(String zone, long unitsPerSecond) {
    this.zone = zone;
    this.unitsPerSecond = unitsPerSecond;
  }

  static HybridCalendar ofDates() {
    return new HybridCalendar("UTC", 0);
  }

  static HybridCalendar ofTimestamps(String zone, long unitsPerSecond) {
    return new HybridCalendar(zone, unitsPerSecond);
  }

  @Override
  public long firstModernValue() {
    return unitsPerSecond == 0 ? FIRST_GREGORIAN_DAY : START_OF_1900 * unitsPerSecond;
  }

  @Override
  public IntegerColumn rebase(IntegerColumn column, VectorBuffer buffer) {
    long modern = firstModernValue();
    if (column.minimum() >= modern) {
      return column;
    }
    int rows = column.presence().rowCount();
    PackedIntegers rebased = PackedBuilder.allocate(buffer, rows, Long.BYTES, 0);
    // As in Spark, a name that java.util does not know means GMT.
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    // Most ancient values are one placeholder, such as 0001-01-01, many times over.
    long last = modern;
    long lastRebased = modern;
    for (int row = 0; row < rows; row++) {
      long value = column.values().get(row);
      if (value < modern && value != last) {
        last = value;
        lastRebased = rebase(value, calendar);
      }
      rebased.set(row, value < modern ? lastRebased : value);
    }
    return IntegerColumn.of(rebased, column.presence(), buffer);
  }

  private long rebase(long value, Calendar calendar) {
    if (unitsPerSecond == 0) {
      return rebaseSeconds(value * SECONDS_PER_DAY, calendar) / SECONDS_PER_DAY;
    }
    long seconds = Math.floorDiv(value, unitsPerSecond);
    return value + (rebaseSeconds(seconds, calendar) - seconds) * unitsPerSecond;
  }

  private long rebaseSeconds(long seconds, Calendar calendar) {
    ZoneShifts shifts = ZoneShifts.of(zone);
    return shifts != null && shifts.covers(seconds)
        ? seconds + shifts.shiftAt(seconds)
        : sameClockTime(seconds, calendar);
  }

  private static long sameClockTime(long seconds, Calendar calendar) {
    calendar.setTimeInMillis(seconds * 1000);
    int year = calendar.get(Calendar.YEAR);
    // Counting from the month's first day turns a leap day that only Julian years have into 1
    // March.
    LocalDateTime clock =
        LocalDate.of(
                calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                calendar.get(Calendar.MONTH) + 1,
                1)
            .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1)
            .atTime(
                calendar.get(Calendar.HOUR_OF_DAY),
                calendar.get(Calendar.MINUTE),
                calendar.get(Calendar.SECOND));
    ZonedDateTime moment = clock.atZone(calendar.getTimeZone().toZoneId());
    boolean later = calendar.getTimeZone().getOffset(seconds * 1000) == offsetOnNextDay(calendar);
    return (later ? moment.withLaterOffsetAtOverlap() : moment).toEpochSecond();
  }

  /** Of a time that the clock shows twice, Spark takes the one whose offset lasts. */
  private static int offsetOnNextDay(Calendar calendar) {
    return calendar.getTimeZone().getOffset(calendar.getTimeInMillis() + SECONDS_PER_DAY * 1000);
  }
}
