package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.NumberForms;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.extensions.text.TextCursor;
import java.util.List;
import java.util.Locale;

/**
 * A field as a number, filled to a width.
 *
 * @param mostDigits how many digits are read
 * @param firstYear if it is not zero, only as many of a year's last digits as the width are
 *     written, and they are read as the first year from this one on that ends in them
 */
record NumberItem(FormatField field, int width, char fill, int mostDigits, int firstYear)
    implements FormatItem {
  static final char NO_FILL = 0;

  /** More would overflow the calendar. */
  static final int MOST_DIGITS = 9;

  static NumberItem of(FormatField field, int width) {
    return new NumberItem(field, width, '0', width, 0);
  }

  static NumberItem lastDigits(FormatField year, int width, int firstYear) {
    return new NumberItem(year, width, '0', width, firstYear);
  }

  NumberItem filledWith(char other) {
    return new NumberItem(field, width, other, mostDigits, firstYear);
  }

  NumberItem readingUpTo(int digits) {
    return new NumberItem(field, width, fill, digits, firstYear);
  }

  /** The sign is not part of the width. */
  static void writeDigits(long number, int width, char fill, TextWriter writer) {
    if (width == 2 && fill == '0' && number >= 0 && number < 100) {
      int offset = writer.extend(2);
      writer.data()[offset] = (byte) ('0' + (int) number / 10);
      writer.data()[offset + 1] = (byte) ('0' + (int) number % 10);
    } else {
      writeAnyDigits(number, width, fill, writer);
    }
  }

  private static void writeAnyDigits(long number, int width, char fill, TextWriter writer) {
    if (number < 0) {
      writer.append("-");
    }
    long rest = Math.abs(number);
    int digits = Math.max(1, NumberForms.countDigits(rest));
    for (int place = digits; fill != NO_FILL && fill != '0' && place < width; place++) {
      writer.appendByte(fill);
    }
    int length = fill == '0' ? Math.max(digits, width) : digits;
    int start = writer.extend(length);
    NumberForms.writeDigits(rest, length, writer.data(), start);
  }

  @Override
  public void write(Moment moment, TextWriter writer) {
    writeDigits(value(moment), width, fill, writer);
  }

  @Override
  public boolean read(TextCursor text, ParsedFields fields) {
    text.skipSpaces();
    boolean isNegative = field == FormatField.EPOCH_SECOND && text.take('-');
    int start = text.position();
    long number = text.takeNumber(mostDigits);
    if (number == TextCursor.ABSENT) {
      return false;
    }
    if (firstYear != 0 && text.position() - start < 4) {
      long modulus = PowersOfTen.asLong(Math.max(width, text.position() - start));
      number = firstYear + Math.floorMod(number - firstYear, modulus);
    }
    return fields.set(field, isNegative ? -number : number);
  }

  @Override
  public boolean suitsIntervals() {
    return !field.needsCalendar();
  }

  private long value(Moment moment) {
    return firstYear == 0 ? field.of(moment) : field.of(moment) % PowersOfTen.asLong(width);
  }

  /** The English ending of a number: st, nd, rd or th. */
  record Ordinal(NumberItem number, boolean upperCase) implements FormatItem {
    private static final List<String> ENDINGS = List.of("th", "st", "nd", "rd");

    @Override
    public void write(Moment moment, TextWriter writer) {
      int last = (int) Math.abs(number.value(moment) % 100);
      String ending = ENDINGS.get(last / 10 == 1 || last % 10 > 3 ? 0 : last % 10);
      writer.append(upperCase ? ending.toUpperCase(Locale.ROOT) : ending);
    }

    @Override
    public boolean read(TextCursor text, ParsedFields fields) {
      text.skipCodePoint();
      text.skipCodePoint();
      return true;
    }
  }
}
