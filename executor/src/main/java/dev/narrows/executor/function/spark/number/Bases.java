package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;

/** Writes an unsigned number of 64 bits in another base, or a signed one if that is negative. */
final class Bases {
  private static final long GREATEST = -1;
  private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private Bases() {}

  @ScalarFunction(
      value = "spark_conv(string, i32, i32) -> string",
      options = "overflow: ERROR, SATURATE")
  static void convert(Text number, long from, long to, TextWriter writer, Failures failures) {
    int offset = number.start();
    while (offset < number.end() && number.data()[offset] == ' ') {
      offset++;
    }
    if (!isBase(from) || !isBase(Math.abs(to)) || offset == number.end()) {
      failures.giveNull();
      return;
    }
    boolean negative = number.data()[offset] == '-';
    long value = read(number, negative ? offset + 1 : offset, (int) from, failures);
    if (to > 0 && negative) {
      value = value < 0 ? GREATEST : -value;
    } else if (to < 0 && (negative || value < 0)) {
      writer.appendByte('-');
      value = Math.abs(value);
    }
    write(value, (int) Math.abs(to), writer);
  }

  /** The number ends at the first character that is not a digit. */
  private static long read(Text number, int start, int base, Failures failures) {
    long value = 0;
    for (int offset = start; offset < number.end(); offset++) {
      int digit = Character.digit(number.data()[offset], base);
      if (digit < 0) {
        break;
      }
      long next = value * base + digit;
      if (Math.unsignedMultiplyHigh(value, base) != 0 || Long.compareUnsigned(next, digit) < 0) {
        failures.mark(Failure.OVERFLOW);
        return GREATEST;
      }
      value = next;
    }
    return value;
  }

  private static void write(long value, int base, TextWriter writer) {
    long higher = Long.divideUnsigned(value, base);
    if (higher != 0) {
      write(higher, base, writer);
    }
    writer.appendByte(DIGITS.charAt((int) (value - higher * base)));
  }

  private static boolean isBase(long base) {
    return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
  }
}
