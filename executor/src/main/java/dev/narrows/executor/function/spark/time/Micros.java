package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.type.Int128;

/**
 * Splits microseconds into seconds and their fraction, and joins them. Functions compute in
 * seconds, where nothing overflows, so only a result can.
 */
final class Micros {
  static final long PER_MILLISECOND = 1000;
  static final long PER_SECOND = 1_000_000;
  static final long PER_MINUTE = 60 * PER_SECOND;
  static final long PER_HOUR = 60 * PER_MINUTE;
  static final long PER_DAY = 24 * PER_HOUR;

  /** The digits of a fraction of a second. */
  static final int DIGITS = 6;

  private Micros() {}

  static long second(long micros) {
    return Math.floorDiv(micros, PER_SECOND);
  }

  static long fraction(long micros) {
    return Math.floorMod(micros, PER_SECOND);
  }

  /** The fraction may be negative, or more than a second. Fails if a long cannot hold the sum. */
  static long of(long second, long fraction, Failures failures) {
    long whole = second * PER_SECOND;
    long sum = whole + fraction;
    long high =
        Math.multiplyHigh(second, PER_SECOND)
            + (fraction >> 63)
            + Int128.carry(whole, fraction, sum);
    return high == sum >> 63 ? sum : failures.fail(Failure.OVERFLOW);
  }
}
