package dev.narrows.executor.vector;

import dev.narrows.executor.simd.ByteRanges;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hashing and comparing ranges of the padded arrays behind a {@link BytesVector}. */
public final class Bytes {
  private static final VarHandle LITTLE_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long FIRST_SALT = 0xA0761D6478BD642FL;
  private static final long SECOND_SALT = 0xE7037ED1A0B428DBL;

  private Bytes() {}

  /** The eight bytes at the offset, the first of them lowest. */
  public static long word(byte[] data, int offset) {
    return (long) LITTLE_ENDIAN.get(data, offset);
  }

  /**
   * As {@link #word}, but zero beyond the first {@code length} bytes, of which there may be none.
   */
  public static long word(byte[] data, int offset, int length) {
    return firstBytes(word(data, offset), length);
  }

  public static void setWord(byte[] data, int offset, long word) {
    LITTLE_ENDIAN.set(data, offset, word);
  }

  public static long hash(byte[] data, int start, int length) {
    long hash = SECOND_SALT + length;
    int offset = start;
    int remaining = length;
    while (remaining > 16) {
      hash = fold(word(data, offset) ^ FIRST_SALT, word(data, offset + 8) ^ hash);
      offset += 16;
      remaining -= 16;
    }
    long first = word(data, offset, remaining);
    long second = word(data, offset + 8, remaining - 8);
    return fold(first ^ FIRST_SALT, second ^ hash);
  }

  public static boolean equal(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    // A whole vector would often reach into another cache line.
    if (length <= 2 * Long.BYTES) {
      long first = word(left, leftStart) ^ word(right, rightStart);
      long second = word(left, leftStart + Long.BYTES) ^ word(right, rightStart + Long.BYTES);
      return (firstBytes(first, length) | firstBytes(second, length - Long.BYTES)) == 0;
    }
    return ByteRanges.commonPrefix(left, leftStart, right, rightStart, length) == length;
  }

  public static int compare(BytesVector left, int leftRow, BytesVector right, int rightRow) {
    int leftStart = left.starts()[leftRow];
    int rightStart = right.starts()[rightRow];
    int shorter = Math.min(left.lengths()[leftRow], right.lengths()[rightRow]);
    int common = ByteRanges.commonPrefix(left.data(), leftStart, right.data(), rightStart, shorter);
    return common == shorter
        ? Integer.compare(left.lengths()[leftRow], right.lengths()[rightRow])
        : Byte.compareUnsigned(left.data()[leftStart + common], right.data()[rightStart + common]);
  }

  private static long firstBytes(long word, int length) {
    int halfShift = Math.max(0, Math.min(length, Long.BYTES)) * 4;
    // Two shifts, because Java takes a shift by 64 as one by 0.
    return word & ~(-1L << halfShift << halfShift);
  }

  private static long fold(long left, long right) {
    return Math.multiplyHigh(left, right) ^ (left * right);
  }
}
