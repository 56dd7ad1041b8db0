package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Text;

/**
 * As a setting, reads the forms of dates and timestamps that Spark's casts take: {@code
 * [+-]yyyy[-m[-d[ h[:m[:s[.fraction][zone]]]]]]}, with a space or a T before the hour, or a time
 * alone.
 */
final class CastReader {
  private static final int DATE_YEAR_DIGITS = 7;
  private static final int TIMESTAMP_YEAR_DIGITS = 6;

  final WallTime time = new WallTime();
  private final Cursor cursor = new Cursor();
  private boolean hasDate;

  static CastReader of(Binding unused) {
    return new CastReader();
  }

  /** Whatever follows a space or a T after the day is ignored. */
  boolean readDate(Text text) {
    time.clear();
    cursor.open(Cursor.trim(text));
    return date(DATE_YEAR_DIGITS) && (cursor.isAtEnd() || acceptSeparator()) && time.exists();
  }

  /** Narrows the text to the name of its zone, which may be empty. */
  boolean readTimestamp(Text text) {
    time.clear();
    boolean isMarkedAsTime = text.length() > 0 && text.data()[text.start()] == 'T';
    cursor.open(Cursor.trim(text));
    hasDate = !(isMarkedAsTime ? cursor.accept('T') : startsWithHour(text));
    boolean isRead =
        hasDate
            ? date(TIMESTAMP_YEAR_DIGITS)
                && (cursor.isAtEnd() || (acceptSeparator() && timeOfDay()))
            : timeOfDay();
    int zone = cursor.position();
    while (zone < text.end() && Byte.toUnsignedInt(text.data()[zone]) <= ' ') {
      zone++;
    }
    text.narrow(zone, text.end());
    return isRead && time.exists();
  }

  boolean hasDate() {
    return hasDate;
  }

  private boolean startsWithHour(Text text) {
    boolean isHour = cursor.number(1, 2) >= 0 && cursor.accept(':');
    cursor.open(text);
    return isHour;
  }

  private boolean date(int mostYearDigits) {
    boolean isNegative = cursor.accept('-');
    if (!isNegative) {
      cursor.accept('+');
    }
    long year = cursor.number(4, mostYearDigits);
    time.year = isNegative ? -year : year;
    if (year < 0 || !cursor.accept('-')) {
      return year >= 0 && cursor.isAtEnd();
    }
    time.month = cursor.number(1, 2);
    if (!cursor.accept('-')) {
      return cursor.isAtEnd();
    }
    time.day = cursor.number(1, 2);
    return true;
  }

  private boolean acceptSeparator() {
    return cursor.accept(' ') || cursor.accept('T');
  }

  private boolean timeOfDay() {
    time.hour = cursor.number(1, 2);
    if (!cursor.accept(':')) {
      return cursor.isAtEnd();
    }
    time.minute = cursor.number(1, 2);
    if (!cursor.accept(':')) {
      return cursor.isAtEnd();
    }
    time.second = cursor.number(1, 2);
    if (!cursor.accept('.')) {
      return !cursor.isAtDigit();
    }
    time.micros = cursor.fraction(0, Micros.DIGITS);
    while (cursor.isAtDigit()) {
      cursor.number(1, 1);
    }
    return true;
  }
}
