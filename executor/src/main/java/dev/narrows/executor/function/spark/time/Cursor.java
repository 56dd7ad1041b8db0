package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Text;
import java.util.Arrays;

/** A place in the text that is being read. It is reused for each row. */
final class Cursor {
  private byte[] data = {};
  private int position;
  private int end;

  /** Leaves out the spaces and control characters at both ends, as Spark's casts do. */
  static Text trim(Text text) {
    int from = text.start();
    int to = text.end();
    while (from < to && isBlank(text.data()[from])) {
      from++;
    }
    while (to > from && isBlank(text.data()[to - 1])) {
      to--;
    }
    return text.narrow(from, to);
  }

  void open(Text text) {
    data = text.data();
    position = text.start();
    end = text.end();
  }

  int position() {
    return position;
  }

  boolean isAtEnd() {
    return position == end;
  }

  boolean accept(int symbol) {
    boolean isThere = position < end && data[position] == (byte) symbol;
    position += isThere ? 1 : 0;
    return isThere;
  }

  boolean accept(byte[] word) {
    int after = position + word.length;
    boolean isThere = after <= end && Arrays.equals(word, 0, word.length, data, position, after);
    position = isThere ? after : position;
    return isThere;
  }

  /** Reads as many digits as there are, up to the most. Gives -1 if they are too few. */
  long number(int fewest, int most) {
    int start = position;
    int limit = Math.min(end, start + most);
    long value = 0;
    while (position < limit && isDigit(data[position])) {
      value = value * 10 + data[position++] - '0';
    }
    return position - start >= fewest ? value : -1;
  }

  /** The same for the digits after a decimal point, as microseconds. */
  long fraction(int fewest, int most) {
    int start = position;
    long value = number(fewest, most);
    int missing = Micros.DIGITS - (position - start);
    if (value < 0) {
      return value;
    }
    return missing >= 0
        ? value * PowersOfTen.asLong(missing)
        : value / PowersOfTen.asLong(-missing);
  }

  boolean isAtDigit() {
    return position < end && isDigit(data[position]);
  }

  private static boolean isDigit(byte symbol) {
    return symbol >= '0' && symbol <= '9';
  }

  private static boolean isBlank(byte symbol) {
    return (symbol >= 0 && symbol <= ' ') || symbol == 0x7F;
  }
}
