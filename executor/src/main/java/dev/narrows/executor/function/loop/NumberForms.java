package dev.narrows.executor.function.loop;

import dev.narrows.executor.vector.Bytes;
import java.nio.charset.StandardCharsets;

/**
 * Writes numbers as PostgreSQL does. Each method writes at an offset that has {@link #MAX_LENGTH}
 * bytes of room, and returns the offset after what it wrote.
 */
public final class NumberForms {
  /** A sign, a zero, a point and 38 digits. */
  public static final int MAX_LENGTH = 41;

  // From these decimal exponents on, floats are written in scientific notation.
  private static final int REAL_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final int CHUNK = PowersOfTen.MAX_LONG_EXPONENT;
  private static final int WORD_DIGITS = 8;
  private static final long WORD_LIMIT = 100_000_000;
  private static final long ZEROS = 0x3030303030303030L;

  private NumberForms() {}

  /** Writes an integer or a decimal, which it uses up. */
  public static int writeExact(Wide value, int scale, byte[] target, int offset) {
    target[offset] = '-';
    int start = offset + (value.high() < 0 ? 1 : 0);
    return insertPoint(target, writeMagnitude(value.abs(), scale + 1, target, start), scale);
  }

  public static int writeFloat(
      double value, boolean real, ShortestDecimal shortest, byte[] target, int offset) {
    if (!Double.isFinite(value)) {
      byte[] name = Double.toString(value).getBytes(StandardCharsets.UTF_8);
      System.arraycopy(name, 0, target, offset, name.length);
      return offset + name.length;
    }
    target[offset] = '-';
    int start = offset + (Double.doubleToRawLongBits(value) < 0 ? 1 : 0);
    shortest.read(value, real);
    long digits = shortest.digits();
    int scale = shortest.scale();
    int count = countDigits(digits);
    int exponent = count - scale - 1;
    if (exponent >= LEAST_PLAIN_EXPONENT && exponent < (real ? REAL_DIGITS : DOUBLE_DIGITS)) {
      return scale <= 0
          ? writeDigits(digits * PowersOfTen.asLong(-scale), 1, target, start)
          : insertPoint(target, writeDigits(digits, scale + 1, target, start), scale);
    }
    int end = insertPoint(target, writeDigits(digits, 1, target, start), count - 1);
    target[end] = 'e';
    target[end + 1] = (byte) (exponent < 0 ? '-' : '+');
    return writeDigits(Math.abs(exponent), 2, target, end + 2);
  }

  /** Writes a value that is not negative, with zeros before it to make up the least digits. */
  public static int writeMagnitude(Wide value, int least, byte[] target, int offset) {
    if (value.isNarrow()) {
      return writeDigits(value.low(), least, target, offset);
    }
    long lowest = value.divide(PowersOfTen.asLong(CHUNK));
    return writeDigits(lowest, CHUNK, target, writeMagnitude(value, least - CHUNK, target, offset));
  }

  /** It may overwrite the seven bytes after the digits. */
  public static int writeDigits(long value, int least, byte[] target, int offset) {
    int count = Math.max(least, countDigits(value));
    if (count > WORD_DIGITS) {
      int rest = writeDigits(value / WORD_LIMIT, count - WORD_DIGITS, target, offset);
      Bytes.setWord(target, rest, eightDigits(value % WORD_LIMIT));
    } else {
      Bytes.setWord(target, offset, eightDigits(value) >>> (Byte.SIZE * (WORD_DIGITS - count)));
    }
    return offset + count;
  }

  /**
   * Halves the digits three times over, in all the parts of one word at once. The first is lowest.
   */
  private static long eightDigits(long value) {
    long fours = (value / 10_000) | ((value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return ZEROS | tens | ((pairs - 10 * tens) << 8);
  }

  public static int countDigits(long value) {
    // 1233 / 4096 is just under the logarithm of 2, so this is the count or one less.
    int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
    return estimate + ((value | 1) >= PowersOfTen.asLong(estimate) ? 1 : 0);
  }

  public static int insertPoint(byte[] target, int end, int digitsAfter) {
    if (digitsAfter == 0) {
      return end;
    }
    System.arraycopy(target, end - digitsAfter, target, end - digitsAfter + 1, digitsAfter);
    target[end - digitsAfter] = '.';
    return end + 1;
  }
}
