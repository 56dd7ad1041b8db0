package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.BYTES;
import static dev.narrows.executor.simd.PackedSpecies.INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;
import static dev.narrows.executor.simd.PackedSpecies.SHORTS;
import static jdk.incubator.vector.VectorOperators.ULE;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/**
 * Tests packed integers as they are, and clears the bits of the rows that fail. A mask has one bit
 * for each row, and the kernels work on whole words of it. A negated test keeps the other rows.
 */
public final class PackedComparison {
  private PackedComparison() {}

  /** Keeps the values from low to high. Both are values that the lanes can hold. */
  public static void keepRange(
      PackedIntegers source, long low, long high, boolean negated, long[] mask, int from, int to) {
    long flip = negated ? -1 : 0;
    // One unsigned comparison tests both ends: a value below the range wraps to a large one.
    long span = high - low;
    if (!PackedSpecies.areWide()) {
      keepEach(source, low, span, flip, mask, from, to);
      return;
    }
    long start = low - source.base();
    switch (source.width()) {
      case 1 -> keepBytes(source, (byte) start, (byte) span, flip, mask, from, to);
      case 2 -> keepShorts(source, (short) start, (short) span, flip, mask, from, to);
      case 4 -> keepInts(source, (int) start, (int) span, flip, mask, from, to);
      default -> keepLongs(source, start, span, flip, mask, from, to);
    }
  }

  /**
   * Keeps the rows where left minus right is from low to high. The arrays start at the row of the
   * word {@code from}, and no difference overflows.
   */
  public static void keepDifference(
      int[] left, int[] right, int low, int high, boolean negated, long[] mask, int from, int to) {
    long flip = negated ? -1 : 0;
    for (int word = from; word < to; word++) {
      mask[word] &= differences(left, right, (word - from) * Long.SIZE, low, high - low) ^ flip;
    }
  }

  private static long differences(int[] left, int[] right, int first, int low, int span) {
    long bits = 0;
    if (!PackedSpecies.areWide()) {
      for (int bit = 0; bit < Long.SIZE; bit++) {
        int distance = left[first + bit] - right[first + bit] - low;
        bits |= (Integer.compareUnsigned(distance, span) <= 0 ? 1L : 0L) << bit;
      }
      return bits;
    }
    for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
      IntVector difference =
          IntVector.fromArray(INTS, left, first + bit)
              .sub(IntVector.fromArray(INTS, right, first + bit));
      bits |= difference.sub(low).compare(ULE, span).toLong() << bit;
    }
    return bits;
  }

  private static void keepEach(
      PackedIntegers source, long low, long span, long flip, long[] mask, int from, int to) {
    for (int word = from; word < to; word++) {
      long bits = 0;
      for (int bit = 0; bit < Long.SIZE; bit++) {
        long distance = source.get(word * Long.SIZE + bit) - low;
        bits |= (Long.compareUnsigned(distance, span) <= 0 ? 1L : 0L) << bit;
      }
      mask[word] &= bits ^ flip;
    }
  }

  private static void keepBytes(
      PackedIntegers source, byte start, byte span, long flip, long[] mask, int from, int to) {
    byte[] data = source.data();
    int offset = source.offset();
    for (int word = from; word < to; word++) {
      long bits = 0;
      for (int bit = 0; bit < Long.SIZE; bit += BYTES.length()) {
        ByteVector lanes = ByteVector.fromArray(BYTES, data, offset + word * Long.SIZE + bit);
        bits |= lanes.sub(start).compare(ULE, span).toLong() << bit;
      }
      mask[word] &= bits ^ flip;
    }
  }

  private static void keepShorts(
      PackedIntegers source, short start, short span, long flip, long[] mask, int from, int to) {
    byte[] data = source.data();
    int offset = source.offset();
    for (int word = from; word < to; word++) {
      long bits = 0;
      for (int bit = 0; bit < Long.SIZE; bit += SHORTS.length()) {
        int address = offset + 2 * (word * Long.SIZE + bit);
        ShortVector lanes = ByteVector.fromArray(BYTES, data, address).reinterpretAsShorts();
        bits |= lanes.sub(start).compare(ULE, span).toLong() << bit;
      }
      mask[word] &= bits ^ flip;
    }
  }

  private static void keepInts(
      PackedIntegers source, int start, int span, long flip, long[] mask, int from, int to) {
    byte[] data = source.data();
    int offset = source.offset();
    for (int word = from; word < to; word++) {
      long bits = 0;
      for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
        IntVector lanes = PackedSpecies.ints(data, offset + 4 * (word * Long.SIZE + bit));
        bits |= lanes.sub(start).compare(ULE, span).toLong() << bit;
      }
      mask[word] &= bits ^ flip;
    }
  }

  private static void keepLongs(
      PackedIntegers source, long start, long span, long flip, long[] mask, int from, int to) {
    byte[] data = source.data();
    int offset = source.offset();
    for (int word = from; word < to; word++) {
      long bits = 0;
      for (int bit = 0; bit < Long.SIZE; bit += LONGS.length()) {
        LongVector lanes = PackedSpecies.longs(data, offset + 8 * (word * Long.SIZE + bit));
        bits |= lanes.sub(start).compare(ULE, span).toLong() << bit;
      }
      mask[word] &= bits ^ flip;
    }
  }
}
