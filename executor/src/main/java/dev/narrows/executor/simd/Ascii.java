package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.BYTES;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;

/** Finds the bytes of UTF-8 that are not ASCII, or that JSON escapes. */
public final class Ascii {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final byte FIRST_LEADING_BYTE = (byte) 0xC0;

  private Ascii() {}

  /** How many bytes continue a code point. The array has 64 bytes of padding after the end. */
  public static int countContinuations(byte[] data, int start, int end) {
    int count = 0;
    if (PackedSpecies.areWide() && BYTES.length() <= Long.SIZE) {
      for (int position = start; position < end; position += BYTES.length()) {
        long found =
            ByteVector.fromArray(BYTES, data, position)
                .compare(VectorOperators.LT, FIRST_LEADING_BYTE)
                .toLong();
        count += Long.bitCount(found << -Math.min(end - position, Long.SIZE));
      }
      return count;
    }
    for (int position = start; position < end; position += Long.BYTES) {
      long word = (long) PackedIntegers.LONGS.get(data, position);
      long found = word & ~(word << 1) & HIGH_BITS;
      count += Long.bitCount(found << -(Byte.SIZE * Math.min(end - position, Long.BYTES)));
    }
    return count;
  }

  /** The first position from start on whose byte has its high bit set, or else the end. */
  public static int skip(byte[] data, int start, int end) {
    int position = start;
    if (PackedSpecies.areWide()) {
      for (; position <= end - BYTES.length(); position += BYTES.length()) {
        long high =
            ByteVector.fromArray(BYTES, data, position).compare(VectorOperators.LT, 0).toLong();
        if (high != 0) {
          return position + Long.numberOfTrailingZeros(high);
        }
      }
    }
    while (position <= end - Long.BYTES
        && ((long) PackedIntegers.LONGS.get(data, position) & HIGH_BITS) == 0) {
      position += Long.BYTES;
    }
    while (position < end && data[position] >= 0) {
      position++;
    }
    return position;
  }

  /**
   * The first quote, backslash or control character, or the end, which 64 bytes of padding follow.
   */
  public static int nextJsonSpecial(byte[] data, int start, int end) {
    if (PackedSpecies.areWide() && BYTES.length() <= Long.SIZE) {
      for (int position = start; position < end; position += BYTES.length()) {
        ByteVector lanes = ByteVector.fromArray(BYTES, data, position);
        long found =
            lanes
                .eq((byte) '"')
                .or(lanes.eq((byte) '\\'))
                .or(lanes.compare(VectorOperators.ULT, ' '))
                .toLong();
        if (found != 0) {
          return Math.min(end, position + Long.numberOfTrailingZeros(found));
        }
      }
      return end;
    }
    for (int position = start; position < end; position += Long.BYTES) {
      long word = (long) PackedIntegers.LONGS.get(data, position);
      long quotes = (word ^ (LOW_BITS * '"')) - LOW_BITS;
      long backslashes = (word ^ (LOW_BITS * '\\')) - LOW_BITS;
      long controls = word - LOW_BITS * ' ';
      long found = (quotes | backslashes | controls) & ~word & HIGH_BITS;
      if (found != 0) {
        return Math.min(end, position + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return end;
  }
}
