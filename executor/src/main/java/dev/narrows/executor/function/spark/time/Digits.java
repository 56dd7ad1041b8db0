package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.TextWriter;

/** Writes numbers that are not negative. */
final class Digits {
  private Digits() {}

  /** With zeros in front, if it has fewer digits than the width. */
  static void write(long value, int width, TextWriter writer) {
    int length = width;
    while (length <= PowersOfTen.MAX_LONG_EXPONENT && value >= PowersOfTen.asLong(length)) {
      length++;
    }
    int start = writer.extend(length);
    byte[] data = writer.data();
    long rest = value;
    for (int offset = start + length - 1; offset >= start; offset--) {
      data[offset] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }

  /** A separator, and then a number below 100. */
  static void writePair(char separator, long value, TextWriter writer) {
    int start = writer.extend(3);
    byte[] data = writer.data();
    data[start] = (byte) separator;
    data[start + 1] = (byte) ('0' + (int) value / 10);
    data[start + 2] = (byte) ('0' + (int) value % 10);
  }

  /** A point and the microseconds without their last zeros, or nothing if there are none. */
  static void writeFraction(long micros, TextWriter writer) {
    if (micros == 0) {
      return;
    }
    writer.appendByte('.');
    write(micros, Micros.DIGITS, writer);
    for (long rest = micros; rest % 10 == 0; rest /= 10) {
      writer.retract(1);
    }
  }
}
