package dev.narrows.executor.format.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes the text of a date, a time or both apart. It is reused from cell to cell. */
final class TimeCell {
  static final long NO_DAY = Long.MIN_VALUE;

  /** As in POSIX, a year of two digits is from 1969 to 2068. */
  private static final int FIRST_SHORT_YEAR = 1969;

  private static final int NANOSECOND_DIGITS = 9;

  /** How the date is written. */
  enum Layout {
    NONE,
    /** Such as 2026-04-03. */
    ISO,
    /** Otherwise with the year first, or with the name of the month. */
    PLAIN,
    /** Such as 03/04/2026. */
    SLASHED,
    /** Such as 03.04.2026. */
    DOTTED
  }

  private char[] text = {};
  private int position;
  private int to;
  private int digitCount;
  private int year;

  /** If the layout leaves their order open, these two are in that of the text. */
  private int day;

  private int month;

  Layout layout = Layout.NONE;
  boolean hasShortYear;
  boolean hasTime;
  boolean hasZone;

  /** Since midnight at the start of the date, in UTC if there is a zone. */
  long nanoseconds;

  /** Says whether the text has the form of one. {@link #epochDay} checks the date. */
  boolean parse(char[] characters, int start, int end) {
    text = characters;
    position = start;
    to = end;
    layout = Layout.NONE;
    hasTime = false;
    hasZone = false;
    nanoseconds = 0;
    int first = readNumber();
    if (peek() == ':') {
      position = start;
      return readTime() && position == to;
    }
    if (!readDate(first, start)) {
      return false;
    }
    if (position == to) {
      return true;
    }
    accept(',');
    return (accept('T') || accept(' ')) && readTime() && readZone() && position == to;
  }

  boolean isOrderOpen() {
    return layout == Layout.SLASHED || layout == Layout.DOTTED;
  }

  /** {@link #NO_DAY} if there is no such date, or if it takes an order and none is given. */
  long epochDay(Spelling.@Nullable DateOrder order) {
    if (layout == Layout.NONE || (isOrderOpen() && order == null)) {
      return NO_DAY;
    }
    boolean swaps = isOrderOpen() && order == Spelling.DateOrder.MDY;
    int ownDay = swaps ? month : day;
    int ownMonth = swaps ? day : month;
    boolean exists =
        ownMonth >= 1
            && ownMonth <= 12
            && ownDay >= 1
            && ownDay <= Month.of(ownMonth).length(Year.isLeap(year));
    return exists ? LocalDate.of(year, ownMonth, ownDay).toEpochDay() : NO_DAY;
  }

  private boolean readDate(int first, int start) {
    hasShortYear = false;
    char mark = peek();
    if (digitCount == 0) {
      return readFromMonthName();
    }
    if (digitCount == 4 && isDateMark(mark)) {
      position++;
      year = first;
      month = readSmallNumber();
      day = accept(mark) ? readSmallNumber() : 0;
      layout = mark == '-' && position - start == 10 ? Layout.ISO : Layout.PLAIN;
      return true;
    }
    if (digitCount > 2 || !(isDateMark(mark) || mark == ' ')) {
      return false;
    }
    position++;
    day = first;
    if (Character.isLetter(peek())) {
      layout = Layout.PLAIN;
      month = readMonthName();
      accept(',');
    } else {
      layout = mark == '.' ? Layout.DOTTED : Layout.SLASHED;
      month = mark == ' ' ? 0 : readSmallNumber();
    }
    return accept(mark) && readYear();
  }

  /** Such as April 3, 2026. */
  private boolean readFromMonthName() {
    layout = Layout.PLAIN;
    month = readMonthName();
    accept('.');
    if (month == 0 || !(accept(' ') || accept('-'))) {
      return false;
    }
    day = readSmallNumber();
    accept(',');
    return (accept(' ') || accept('-')) && readYear();
  }

  private boolean readYear() {
    year = readNumber();
    hasShortYear = digitCount == 2;
    if (hasShortYear) {
      year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
    }
    return hasShortYear || digitCount == 4;
  }

  /** English, whole or cut to three letters or more. Zero if it is none. */
  private int readMonthName() {
    int start = position;
    while (Character.isLetter(peek())) {
      position++;
    }
    String name = new String(text, start, position - start);
    for (Month candidate : Month.values()) {
      if (name.length() >= 3 && candidate.name().regionMatches(true, 0, name, 0, name.length())) {
        return candidate.getValue();
      }
    }
    return 0;
  }

  private boolean readTime() {
    hasTime = true;
    int hour = readNumber();
    if (digitCount == 0 || digitCount > 2 || !accept(':')) {
      return false;
    }
    int minute = readSexagesimal();
    int second = 0;
    long fraction = 0;
    if (accept(':')) {
      second = readSexagesimal();
      if (accept('.') || accept(',')) {
        fraction = readNumber();
        if (digitCount == 0 || digitCount > NANOSECOND_DIGITS) {
          return false;
        }
        fraction *= Math.powExact(10L, NANOSECOND_DIGITS - digitCount);
      }
    }
    hour = withHalfOfDay(hour);
    nanoseconds = TimeUnit.SECONDS.toNanos((hour * 60L + minute) * 60 + second) + fraction;
    return hour < 24 && minute >= 0 && second >= 0;
  }

  /** Reads AM or PM, if one follows. An hour that does not go with it becomes too large. */
  private int withHalfOfDay(int hour) {
    int letter = peek() == ' ' ? position + 1 : position;
    if (letter + 2 > to || Character.toLowerCase(text[letter + 1]) != 'm') {
      return hour;
    }
    int half = "ap".indexOf(Character.toLowerCase(text[letter]));
    if (half < 0) {
      return hour;
    }
    position = letter + 2;
    return hour < 1 || hour > 12 ? 24 : hour % 12 + 12 * half;
  }

  private boolean readZone() {
    if (position == to) {
      return true;
    }
    hasZone = true;
    accept(' ');
    if (accept('Z')) {
      return true;
    }
    if (accept('U')) {
      return accept('T') && accept('C');
    }
    int sign = peek() == '-' ? -1 : 1;
    if (!accept('-') && !accept('+')) {
      return false;
    }
    int number = readNumber();
    boolean isJoined = digitCount == 4;
    if (!isJoined && digitCount != 2) {
      return false;
    }
    int hours = isJoined ? number / 100 : number;
    int minutes = isJoined ? number % 100 : accept(':') ? readSexagesimal() : 0;
    nanoseconds -= sign * TimeUnit.MINUTES.toNanos(hours * 60L + minutes);
    return hours <= 18 && minutes >= 0 && minutes < 60;
  }

  /** Two digits up to 59, or else -1. */
  private int readSexagesimal() {
    int number = readNumber();
    return digitCount == 2 && number < 60 ? number : -1;
  }

  /** One or two digits, or else zero, which is no day or month. */
  private int readSmallNumber() {
    int number = readNumber();
    return digitCount <= 2 ? number : 0;
  }

  private int readNumber() {
    int first = position;
    int index = first;
    int number = 0;
    for (; index < to && (char) (text[index] - '0') <= 9; index++) {
      number = number * 10 + (text[index] - '0');
    }
    position = index;
    digitCount = index - first;
    return number;
  }

  private static boolean isDateMark(char character) {
    return character == '-' || character == '/' || character == '.';
  }

  private char peek() {
    return position < to ? text[position] : '\0';
  }

  private boolean accept(char character) {
    if (peek() != character) {
      return false;
    }
    position++;
    return true;
  }
}
