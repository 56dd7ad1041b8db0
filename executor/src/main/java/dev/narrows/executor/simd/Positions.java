package dev.narrows.executor.simd;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Turns masks into ascending positions. Each method appends at {@code count} and returns the new
 * count. It may overwrite {@link #SLACK} slots past the new count, which the array must have.
 */
public final class Positions {
  public static final int SLACK = 64;

  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  static final IntVector LANES = IntVector.zero(INTS).addIndex(1);

  private static final IntVector LANE_BITS =
      IntVector.broadcast(INTS, 1).lanewise(VectorOperators.LSHL, LANES);

  // Up to this many bits in a word, visiting each beats compressing all 64.
  private static final int SPARSE = INTS.length() >= 16 ? 2 : 6;

  private Positions() {}

  /** Appends {@code base + lane} for each set lane of a mask of the preferred int species. */
  public static int append(VectorMask<Integer> mask, int base, int[] target, int count) {
    if (!Cpu.fastCompress()) {
      return appendEach(mask.toLong(), base, target, count);
    }
    LANES.add(base).compress(mask).intoArray(target, count);
    return count + mask.trueCount();
  }

  /** Appends {@code base + bit} for each set bit. */
  public static int append(long word, int base, int[] target, int count) {
    if (!Cpu.fastCompress() || Long.bitCount(word) <= SPARSE) {
      return appendEach(word, base, target, count);
    }
    int end = count;
    for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
      VectorMask<Integer> mask =
          Cpu.hasMaskRegisters()
              ? VectorMask.fromLong(INTS, word >>> bit)
              : LANE_BITS.and((int) (word >>> bit)).compare(VectorOperators.NE, 0);
      LANES.add(base + bit).compress(mask).intoArray(target, end);
      end += mask.trueCount();
    }
    return end;
  }

  /** Appends {@code base + bit} for each set bit among the first {@code size}, lowest bit first. */
  public static int append(long[] words, int size, int base, int[] target, int count) {
    int end = count;
    int wholeWords = size >>> 6;
    for (int index = 0; index < wholeWords; index++) {
      end = append(words[index], base + index * Long.SIZE, target, end);
    }
    if ((size & 63) != 0) {
      long last = words[wholeWords] & ~(-1L << size);
      end = append(last, base + wholeWords * Long.SIZE, target, end);
    }
    return end;
  }

  /**
   * Writes so many values a step apart, in whole vectors: a short run then has no branch to miss.
   */
  public static void fill(int first, int step, int length, int[] target, int count) {
    if (!Cpu.fastMasks()) {
      for (int index = 0; index < length; index++) {
        target[count + index] = first + index * step;
      }
      return;
    }
    for (int index = 0; index < length; index += INTS.length()) {
      LANES.add(index).mul(step).add(first).intoArray(target, count + index);
    }
  }

  /** The first index in {@code [from, to)} of an ascending array that is past the limit, or to. */
  public static int firstAfter(int[] positions, int from, int to, int limit) {
    int index = from;
    for (; Cpu.fastMasks() && index + INTS.length() <= to; index += INTS.length()) {
      long after =
          IntVector.fromArray(INTS, positions, index).compare(VectorOperators.GT, limit).toLong();
      if (after != 0) {
        return index + Long.numberOfTrailingZeros(after);
      }
    }
    while (index < to && positions[index] <= limit) {
      index++;
    }
    return index;
  }

  /**
   * Drops the negative values, in place, and counts the others. Marking rows in one loop and
   * dropping them in this one is twice as fast as a loop that appends, whose stores wait for its
   * loads.
   */
  public static int dropNegative(int[] values, int size) {
    int count = 0;
    int index = 0;
    if (Cpu.fastCompress()) {
      for (; index < INTS.loopBound(size); index += INTS.length()) {
        IntVector lanes = IntVector.fromArray(INTS, values, index);
        VectorMask<Integer> kept = lanes.compare(VectorOperators.GE, 0);
        lanes.compress(kept).intoArray(values, count);
        count += kept.trueCount();
      }
    }
    for (; index < size; index++) {
      int value = values[index];
      values[count] = value;
      count += ~value >>> 31;
    }
    return count;
  }

  public static int appendEach(long word, int base, int[] target, int count) {
    int end = count;
    for (long rest = word; rest != 0; rest &= rest - 1) {
      target[end++] = base + Long.numberOfTrailingZeros(rest);
    }
    return end;
  }
}
