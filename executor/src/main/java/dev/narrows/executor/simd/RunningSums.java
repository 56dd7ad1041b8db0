package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.HALF_INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;

/** Turns differences back into the values that they lie between. Sums wrap around. */
public final class RunningSums {
  /** Eight lanes take three steps to sum. With fewer, a scalar loop does as well. */
  private static final boolean EIGHT_LANES = LONGS.length() == 8;

  private static final VectorShuffle<Long> ONE_BACK = back(1);
  private static final VectorShuffle<Long> TWO_BACK = back(2);
  private static final VectorShuffle<Long> FOUR_BACK = back(4);
  private static final VectorMask<Long> PAST_ONE = VectorMask.fromLong(LONGS, -1L << 1);
  private static final VectorMask<Long> PAST_TWO = VectorMask.fromLong(LONGS, -1L << 2);
  private static final VectorMask<Long> PAST_FOUR = VectorMask.fromLong(LONGS, -1L << 4);
  private static final VectorShuffle<Long> LAST =
      VectorShuffle.fromOp(LONGS, _ -> LONGS.length() - 1);

  private RunningSums() {}

  /**
   * Makes each value, from the given one on, the one before it plus the addend and a difference.
   * Both arrays have {@link Positions#SLACK} spare slots.
   */
  public static void extend(int[] differences, int count, long addend, long[] values, int from) {
    if (EIGHT_LANES && Cpu.hasMaskRegisters()) {
      extendByEights(differences, count, addend, values, from);
      return;
    }
    long value = values[from - 1];
    for (int index = 0; index < count; index++) {
      value += addend + differences[index];
      values[from + index] = value;
    }
  }

  private static void extendByEights(
      int[] differences, int count, long addend, long[] values, int from) {
    LongVector previous = LongVector.broadcast(LONGS, values[from - 1]);
    for (int index = 0; index < count; index += LONGS.length()) {
      IntVector lanes = IntVector.fromArray(HALF_INTS, differences, index);
      LongVector sums =
          ((LongVector) lanes.convertShape(VectorOperators.I2L, LONGS, 0)).add(addend);
      sums = sums.add(sums.rearrange(ONE_BACK), PAST_ONE);
      sums = sums.add(sums.rearrange(TWO_BACK), PAST_TWO);
      sums = sums.add(sums.rearrange(FOUR_BACK), PAST_FOUR);
      sums.add(previous).intoArray(values, from + index);
      previous = sums.rearrange(LAST).add(previous);
    }
  }

  private static VectorShuffle<Long> back(int distance) {
    return VectorShuffle.fromOp(LONGS, lane -> Math.max(0, lane - distance));
  }
}
