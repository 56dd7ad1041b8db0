package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.generator.ScalarFunction;

/** The bits of integers, and of decimals without a fraction, in two's complement. */
public final class BitOperations {
  private BitOperations() {}

  /** How many bits the first argument's type has. */
  public record Width(int bits) {
    public static Width of(Binding binding) {
      return new Width(Long.bitCount(LongRange.ofType(binding.argumentType(0)).maximum()) + 1);
    }

    public long signed(long value) {
      return value << -bits >> -bits;
    }

    long unsigned(long value) {
      return value << -bits >>> -bits;
    }
  }

  @ScalarFunction("bitwise_not(int) -> int")
  static long not(long value) {
    return ~value;
  }

  @ScalarFunction("bitwise_and(int, int) -> int")
  static long and(long left, long right) {
    return left & right;
  }

  @ScalarFunction("bitwise_or(int, int) -> int")
  static long or(long left, long right) {
    return left | right;
  }

  @ScalarFunction("bitwise_xor(int, int) -> int")
  static long xor(long left, long right) {
    return left ^ right;
  }

  @ScalarFunction("bitwise_and(decimal, decimal) -> decimal")
  static Wide andDecimals(Wide left, Wide right, Scales scales, Failures failures) {
    return fit(left.set(left.high() & right.high(), left.low() & right.low()), scales, failures);
  }

  @ScalarFunction("bitwise_or(decimal, decimal) -> decimal")
  static Wide orDecimals(Wide left, Wide right, Scales scales, Failures failures) {
    return fit(left.set(left.high() | right.high(), left.low() | right.low()), scales, failures);
  }

  @ScalarFunction("bitwise_xor(decimal, decimal) -> decimal")
  static Wide xorDecimals(Wide left, Wide right, Scales scales, Failures failures) {
    return fit(left.set(left.high() ^ right.high(), left.low() ^ right.low()), scales, failures);
  }

  /** Bits that leave the type are lost, however far they go: the count is not taken modulo. */
  @ScalarFunction("shift_left(int, i64) -> int")
  static long shiftLeft(long value, long count, Width width, Failures failures) {
    return keepsBits(count, failures) ? width.signed(value << count) : 0;
  }

  @ScalarFunction("shift_right(int, i64) -> int")
  static long shiftRight(long value, long count, Failures failures) {
    return value >> (keepsBits(count, failures) ? count : Long.SIZE - 1);
  }

  @ScalarFunction("shift_right_unsigned(int, i64) -> int")
  static long shiftRightUnsigned(long value, long count, Width width, Failures failures) {
    return keepsBits(count, failures) ? width.signed(width.unsigned(value) >>> count) : 0;
  }

  @ScalarFunction("bit_count(int) -> i32")
  static long count(long value, Width width) {
    return Long.bitCount(width.unsigned(value));
  }

  /** The digits in base 2, 8 or 16. A negative number is written as its bits are. */
  @ScalarFunction({"to_bin(int) -> string", "to_oct(int) -> string", "to_hex(int) -> string"})
  static void digits(long value, Width width, Radix radix, TextWriter writer) {
    long rest = width.unsigned(value);
    int count = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(rest | 1), radix.bits());
    int offset = writer.extend(count);
    for (int index = count - 1; index >= 0; index--) {
      writer.data()[offset + index] =
          (byte) "0123456789abcdef".charAt((int) rest & ((1 << radix.bits()) - 1));
      rest >>>= radix.bits();
    }
  }

  /** How many bits one digit stands for. */
  record Radix(int bits) {
    static Radix of(Binding binding) {
      return new Radix(
          switch (binding.name()) {
            case "to_bin" -> 1;
            case "to_oct" -> 3;
            default -> 4;
          });
    }
  }

  private static boolean keepsBits(long count, Failures failures) {
    if (count < 0) {
      failures.mark(Failure.NEGATIVE_SHIFT);
    }
    return count < Long.SIZE;
  }

  private static Wide fit(Wide bits, Scales scales, Failures failures) {
    if (scales.left() != 0 || scales.right() != 0) {
      failures.mark(Failure.NOT_WHOLE);
    }
    return scales.fit(bits, 0, failures);
  }
}
