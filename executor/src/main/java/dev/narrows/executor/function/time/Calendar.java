package dev.narrows.executor.function.time;

/**
 * Between days since 1970 and the calendar, by Neri and Schneider's method ("Euclidean affine
 * functions and their application to calendar algorithms", 2022), which needs only multiplications.
 * It counts years from March, so that the leap day comes last.
 */
public final class Calendar {
  private static final long DAYS_PER_ERA = 146_097;
  private static final int YEARS_PER_ERA = 400;
  private static final int DAYS_IN_FOUR_YEARS = 1461;
  private static final int MARCH_TO_JANUARY = 306;

  // Counting from this many eras before the year 0 makes the day of every timestamp positive.
  private static final long ERAS = 1L << 30;
  private static final long FIRST_DAY = 719_468 + ERAS * DAYS_PER_ERA;
  private static final long FIRST_YEAR = ERAS * YEARS_PER_ERA;

  // From March of the year 0 until past the year 1,000,000, a count of quarter days fits an int.
  static final long FIRST_NEAR_DAY = -719_468;
  static final long LAST_NEAR_DAY = 500_000_000;

  private Calendar() {}

  public static long year(long days) {
    long quarterDays = 4 * (days + FIRST_DAY) + 3;
    return year(quarterDays, quarterDays / DAYS_PER_ERA) - FIRST_YEAR;
  }

  /** The same for near days only, without the upper half of a product, which lanes do not give. */
  static long nearYear(long days) {
    long quarterDays = 4 * (days - FIRST_NEAR_DAY) + 3;
    return year(quarterDays, (quarterDays * ((1L << 49) / DAYS_PER_ERA + 1)) >>> 49);
  }

  private static long year(long quarterDays, long century) {
    long ofCentury = (quarterDays - century * DAYS_PER_ERA) | 3;
    // This divides by 1461, after moving January and February into the next year.
    long yearOfCentury =
        ((ofCentury + DAYS_IN_FOUR_YEARS - 4 * MARCH_TO_JANUARY) * 2_939_745) >>> 32;
    return 100 * century + yearOfCentury;
  }

  /** From 1. */
  public static int month(long days) {
    int month = monthAndDay(days) >>> 16;
    return month > 12 ? month - 12 : month;
  }

  /** From 1. */
  public static int dayOfMonth(long days) {
    return (monthAndDay(days) & 0xFFFF) / 2141 + 1;
  }

  /** From 0. */
  public static long dayOfYear(long days) {
    return days - days(year(days), 1, 1);
  }

  /** From 0, on Monday. */
  public static long dayOfWeek(long days) {
    return Math.floorMod(days + 3, 7);
  }

  public static long days(long year, int month, int day) {
    long years = year + FIRST_YEAR - (month <= 2 ? 1 : 0);
    int fromMarch = month <= 2 ? month + 12 : month;
    long centuries = years / 100;
    long daysBeforeYear = DAYS_IN_FOUR_YEARS * years / 4 - centuries + centuries / 4;
    return daysBeforeYear + (979 * fromMarch - 2919) / 32 + day - 1 - FIRST_DAY;
  }

  public static boolean exists(long year, long month, long day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= lengthOfMonth(year, (int) month);
  }

  public static int lengthOfMonth(long year, int month) {
    return switch (month) {
      case 2 -> java.time.Year.isLeap(year) ? 29 : 28;
      case 4, 6, 9, 11 -> 30;
      default -> 31;
    };
  }

  /** Keeps the day of the month, or takes the last if the month is too short. */
  public static long plusMonths(long days, long months) {
    return inMonth(monthNumber(days) + months, dayOfMonth(days));
  }

  /** Counts months from January of the year 0. */
  public static long monthNumber(long days) {
    return year(days) * 12 + month(days) - 1;
  }

  /** A day of the month with this {@link #monthNumber}, or its last if it is too short. */
  public static long inMonth(long monthNumber, int dayOfMonth) {
    long year = Math.floorDiv(monthNumber, 12);
    int month = Math.floorMod(monthNumber, 12) + 1;
    return days(year, month, Math.min(dayOfMonth, lengthOfMonth(year, month)));
  }

  /** The month, 3 to 14, in the upper half; the day times 2141 in the lower. */
  private static int monthAndDay(long days) {
    int ofCentury = (int) ((4 * (days + FIRST_DAY) + 3) % DAYS_PER_ERA) | 3;
    return 2141 * (ofCentury % DAYS_IN_FOUR_YEARS / 4) + 197_913;
  }
}
