package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** Tests many bits of one bitmap. */
public final class BitTests {
  /** A bitmap of just this many words is tested in four registers, several times as fast. */
  public static final int REGISTER_WORDS = 4 * LONGS.length();

  private static final int LANES = INTS.length();

  private BitTests() {}

  /**
   * Replaces the offsets with the positions of those whose bit is set, and counts these. The array
   * has {@link Positions#SLACK} spare slots.
   */
  public static int select(long[] words, int[] offsets, int size) {
    if (words.length == REGISTER_WORDS && Cpu.hasMaskRegisters()) {
      markInRegisters(words, offsets, size);
    } else {
      mark(words, offsets, size);
    }
    return Positions.dropNegative(offsets, size);
  }

  /** Replaces each offset with its position, or with -1 if its bit is not set. */
  private static void mark(long[] words, int[] offsets, int size) {
    for (int row = 0; row < size; row++) {
      int offset = offsets[row];
      offsets[row] = row | (((int) (words[offset >>> 6] >>> offset) & 1) - 1);
    }
  }

  private static void markInRegisters(long[] words, int[] offsets, int size) {
    IntVector first = quarter(words, 0);
    IntVector second = quarter(words, 1);
    IntVector third = quarter(words, 2);
    IntVector fourth = quarter(words, 3);
    for (int row = 0; row < size; row += LANES) {
      IntVector bits = IntVector.fromArray(INTS, offsets, row);
      IntVector indexes = bits.lanewise(VectorOperators.LSHR, 5).and(2 * LANES - 1);
      VectorMask<Integer> upper = bits.compare(VectorOperators.GE, 2 * LANES * Integer.SIZE);
      indexes
          .selectFrom(first, second)
          .blend(indexes.selectFrom(third, fourth), upper)
          .lanewise(VectorOperators.LSHR, bits)
          .and(1)
          .sub(1)
          .or(Positions.LANES.add(row))
          .intoArray(offsets, row);
    }
  }

  private static IntVector quarter(long[] words, int number) {
    return LongVector.fromArray(LONGS, words, number * LONGS.length()).reinterpretAsInts();
  }
}
