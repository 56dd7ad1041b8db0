package dev.narrows.extensions.text;

import static dev.narrows.extensions.text.TextCursor.ABSENT;
import static dev.narrows.extensions.text.TextCursor.PICOSECONDS_PER_SECOND;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads dates and times as PostgreSQL does, but only in forms that can't be misread: the year comes
 * first, or the month has its name. One object reads any number of texts, and holds the last.
 */
public final class DatetimeText {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int YEAR_DIGITS = 4;
  private static final int MOST_YEAR_DIGITS = 7;
  private static final int COMPACT_DIGITS = 8;

  private final TextCursor text = new TextCursor();
  private final ZoneText zone = new ZoneText();
  private long year;
  private long month;
  private long day;
  private long secondOfDay;
  private long picoseconds;
  private boolean isEpoch;

  /** Reads a date, which a time and a zone may follow. */
  public boolean readTimestamp(byte[] data, int from, int to) {
    start(data, from, to);
    isEpoch = text.takeWord("epoch");
    if (isEpoch) {
      year = LocalDate.EPOCH.getYear();
      month = 1;
      day = 1;
      return isDone();
    }
    if (!(text.isAtDigit() ? readDateFromNumber() : readDateFromName())) {
      return false;
    }
    boolean needsTime = text.take('T') || text.take('t');
    text.skipSpaces();
    if ((needsTime || text.isAtDigit()) && !readClock()) {
      return false;
    }
    boolean isBeforeChrist = readEra();
    if (!readZone() || year < 1) {
      return false;
    }
    year = isBeforeChrist || readEra() ? 1 - year : year;
    return isDone() && dateExists();
  }

  /** Reads a time of day, which may be part of a timestamp. */
  public boolean readTime(byte[] data, int from, int to) {
    start(data, from, to);
    if (readClock() && readZone() && isDone()) {
      return true;
    }
    return readTimestamp(data, from, to) && hasColon(data, from, to);
  }

  public long epochDay() {
    return LocalDate.of((int) year, (int) month, (int) day).toEpochDay();
  }

  /** In units of which a second has so many. A tie goes to the even one. It may be 24:00. */
  public long timeOfDay(long unitsPerSecond) {
    long unit = PICOSECONDS_PER_SECOND / unitsPerSecond;
    long fraction = picoseconds / unit;
    boolean roundsUp = 2 * (picoseconds - fraction * unit) + (fraction & 1) > unit;
    return secondOfDay * unitsPerSecond + fraction + (roundsUp ? 1 : 0);
  }

  /** The wall-clock time in seconds since 1970, without its fraction, which must not round up. */
  public long localSecond() {
    return epochDay() * SECONDS_PER_DAY + secondOfDay;
  }

  /** Whether the timestamp is the same instant in whatever zone it is read. */
  public boolean isInstant() {
    return isEpoch || zone.isPresent();
  }

  public ZoneText zone() {
    return zone;
  }

  private void start(byte[] data, int from, int to) {
    text.start(data, from, to);
    text.skipSpaces();
    zone.clear();
    secondOfDay = 0;
    picoseconds = 0;
  }

  private boolean isDone() {
    text.skipSpaces();
    return text.isAtEnd();
  }

  /** {@code 1999-01-08}, {@code 19990108}, {@code 1999-Jan-08} or {@code 8 January 1999}. */
  private boolean readDateFromNumber() {
    int start = text.position();
    long number = text.takeNumber(COMPACT_DIGITS);
    int digits = text.position() - start;
    if (digits == COMPACT_DIGITS) {
      year = number / 10_000;
      month = number / 100 % 100;
      day = number % 100;
      return !text.isAtDigit();
    }
    if (digits < YEAR_DIGITS) {
      day = number;
      return skipSeparator() && readMonthName() && skipSeparator() && readYear();
    }
    year = number;
    if (!skipSeparator()) {
      return false;
    }
    month = text.takeNumber(2);
    return (month != ABSENT || readMonthName()) && skipSeparator() && readDay();
  }

  /** {@code January 8, 1999}, or any date after the name of a weekday. */
  private boolean readDateFromName() {
    if (text.takeName(CalendarNames.WEEKDAYS) != ABSENT && skipSeparator() && text.isAtDigit()) {
      return readDateFromNumber();
    }
    return readMonthName() && skipSeparator() && readDay() && skipSeparator() && readYear();
  }

  private boolean skipSeparator() {
    int start = text.position();
    if (!text.take('-') && !text.take('/') && !text.take('.')) {
      text.take(',');
      text.skipSpaces();
    }
    return text.position() > start;
  }

  private boolean readMonthName() {
    month = text.takeName(CalendarNames.MONTHS) + 1L;
    return month > 0;
  }

  private boolean readDay() {
    day = text.takeNumber(2);
    return day != ABSENT && !text.isAtDigit();
  }

  private boolean readYear() {
    int start = text.position();
    year = text.takeNumber(MOST_YEAR_DIGITS);
    return text.position() - start >= YEAR_DIGITS && !text.isAtDigit();
  }

  private boolean dateExists() {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of((int) month).length(Year.isLeap(year));
  }

  private boolean readClock() {
    long hour = text.takeNumber(2);
    long minute = text.take(':') ? text.takeNumber(2) : ABSENT;
    boolean hasSecond = text.take(':');
    long second = hasSecond ? text.takeNumber(2) : 0;
    picoseconds = hasSecond && text.take('.') ? text.takeFraction(Integer.MAX_VALUE) : 0;
    if (hour == ABSENT || minute == ABSENT || second == ABSENT || minute > 59 || second > 60) {
      return false;
    }
    text.skipSpaces();
    boolean isAfternoon = text.takeWord("pm");
    if (isAfternoon || text.takeWord("am")) {
      if (hour > 12) {
        return false;
      }
      hour = hour % 12 + (isAfternoon ? 12 : 0);
    }
    secondOfDay = hour * 3600 + minute * 60 + second;
    return secondOfDay + Long.signum(picoseconds) <= SECONDS_PER_DAY;
  }

  /** Whether the era is written, and is BC. */
  private boolean readEra() {
    text.skipSpaces();
    return !text.takeWord("ad") && text.takeWord("bc");
  }

  private boolean readZone() {
    return isDone() || zone.read(text);
  }

  private static boolean hasColon(byte[] data, int from, int to) {
    for (int offset = from; offset < to; offset++) {
      if (data[offset] == ':') {
        return true;
      }
    }
    return false;
  }
}
