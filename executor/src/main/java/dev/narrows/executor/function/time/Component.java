package dev.narrows.executor.function.time;

/**
 * The parts of a date or time that Substrait's extract knows, as its specification defines them.
 */
enum Component {
  YEAR,
  ISO_YEAR,
  US_YEAR,
  QUARTER,
  MONTH,
  DAY,
  DAY_OF_YEAR,
  MONDAY_DAY_OF_WEEK,
  SUNDAY_DAY_OF_WEEK,
  MONDAY_WEEK,
  SUNDAY_WEEK,
  ISO_WEEK,
  US_WEEK,
  HOUR,
  MINUTE,
  SECOND,
  MILLISECOND,
  MICROSECOND,
  NANOSECOND,
  PICOSECOND,
  SUBSECOND,
  UNIX_TIME,
  TIMEZONE_OFFSET;

  boolean isIndexed() {
    return compareTo(QUARTER) >= 0 && compareTo(US_WEEK) <= 0;
  }

  boolean isOfDate() {
    return compareTo(HOUR) < 0;
  }

  /** An indexed component counts from 0 here. */
  long ofDate(long days) {
    return switch (this) {
      case YEAR -> Calendar.year(days);
      // A week belongs to the year of its middle day, if it is an ISO or a US week.
      case ISO_YEAR -> Calendar.year(monday(days) + 3);
      case US_YEAR -> Calendar.year(sunday(days) + 3);
      case QUARTER -> (Calendar.month(days) - 1) / 3;
      case MONTH -> Calendar.month(days) - 1;
      case DAY -> Calendar.dayOfMonth(days) - 1;
      case DAY_OF_YEAR -> Calendar.dayOfYear(days);
      case MONDAY_DAY_OF_WEEK -> days - monday(days);
      case SUNDAY_DAY_OF_WEEK -> days - sunday(days);
      case MONDAY_WEEK -> Calendar.dayOfYear(monday(days)) / 7;
      case SUNDAY_WEEK -> Calendar.dayOfYear(sunday(days)) / 7;
      case ISO_WEEK -> Calendar.dayOfYear(monday(days) + 3) / 7;
      case US_WEEK -> Calendar.dayOfYear(sunday(days) + 3) / 7;
      case UNIX_TIME -> days * Ticks.SECONDS_PER_DAY;
      default -> 0;
    };
  }

  long ofTime(long value, Ticks ticks) {
    return switch (this) {
      case HOUR -> ticks.hourOfDay(value);
      case MINUTE -> ticks.minuteOfHour(value);
      case SECOND -> ticks.secondOfMinute(value);
      case MILLISECOND -> ticks.picoseconds(value) / 1_000_000_000;
      case MICROSECOND -> ticks.picoseconds(value) / 1_000_000 % 1000;
      case NANOSECOND -> ticks.picoseconds(value) / 1000 % 1000;
      case PICOSECOND -> ticks.picoseconds(value) % 1000;
      case SUBSECOND -> ticks.picoseconds(value) / 1_000_000;
      case UNIX_TIME -> ticks.second(value);
      default -> 0;
    };
  }

  private static long monday(long days) {
    return days - Calendar.dayOfWeek(days);
  }

  private static long sunday(long days) {
    return days - Calendar.dayOfWeek(days + 1);
  }
}
