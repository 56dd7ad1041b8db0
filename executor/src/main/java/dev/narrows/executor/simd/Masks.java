package dev.narrows.executor.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** Moves between arrays with a slot for each row and words with a bit for each row. */
public final class Masks {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

  private Masks() {}

  /** Sets the bit of each row whose flag is set. */
  public static void addFlags(boolean[] flags, long[] words, int size) {
    int row = 0;
    for (int end = vectorized(size); row < end; row += BYTES.length()) {
      words[row >>> 6] |= VectorMask.fromArray(BYTES, flags, row).toLong() << row;
    }
    for (; row < size; row++) {
      words[row >>> 6] |= (flags[row] ? 1L : 0L) << row;
    }
  }

  public static void toFlags(long[] words, boolean[] flags, int size) {
    int row = 0;
    for (int end = predicated(size); row < end; row += BYTES.length()) {
      VectorMask.fromLong(BYTES, words[row >>> 6] >>> row).intoArray(flags, row);
    }
    for (; row < size; row++) {
      flags[row] = (words[row >>> 6] >>> row & 1) != 0;
    }
  }

  /** Writes each bit as 0 or 1. */
  public static void toLongs(long[] words, long[] target, int size) {
    int row = 0;
    for (int end = predicated(size); row < end; row += LONGS.length()) {
      VectorMask<Long> mask = VectorMask.fromLong(LONGS, words[row >>> 6] >>> row);
      LongVector.zero(LONGS).blend(1, mask).intoArray(target, row);
    }
    for (; row < size; row++) {
      target[row] = words[row >>> 6] >>> row & 1;
    }
  }

  /** Copies the rows whose bit is set. */
  public static void blend(long[] words, long[] source, long[] target, int size) {
    int row = 0;
    for (int end = predicated(size); row < end; row += LONGS.length()) {
      VectorMask<Long> mask = VectorMask.fromLong(LONGS, words[row >>> 6] >>> row);
      LongVector.fromArray(LONGS, target, row)
          .blend(LongVector.fromArray(LONGS, source, row), mask)
          .intoArray(target, row);
    }
    for (; row < size; row++) {
      long taken = -(words[row >>> 6] >>> row & 1);
      target[row] ^= (target[row] ^ source[row]) & taken;
    }
  }

  /** How many rows to turn into bits by lanes: the whole words, or none on a slow CPU. */
  static int vectorized(int size) {
    return Cpu.fastMasks() ? size & -Long.SIZE : 0;
  }

  /** The same for turning bits into lanes, which takes mask registers. */
  private static int predicated(int size) {
    return Cpu.hasMaskRegisters() ? vectorized(size) : 0;
  }
}
