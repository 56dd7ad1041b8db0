package dev.narrows.executor.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Sums of whole arrays, and sums by a few groups. Integer sums wrap around.
 *
 * <p>A vector that a loop carries is never the receiver of a call in it: C2 does not always know
 * its class, and then emulates the whole loop. Where C2 vectorizes a plain loop itself, that is
 * safer still.
 */
public final class Reductions {
  /** The groups that one pass of {@link #sumByGroup} serves. */
  public static final int GROUPS_PER_PASS = 4;

  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  private Reductions() {}

  public static long sum(long[] values, int size) {
    // C2 finds a plain loop that only adds not worth vectorizing.
    LongVector sums = LongVector.zero(LONGS);
    int row = 0;
    for (; row < LONGS.loopBound(size); row += LONGS.length()) {
      sums = LongVector.fromArray(LONGS, values, row).add(sums);
    }
    long sum = sums.reduceLanes(VectorOperators.ADD);
    for (; row < size; row++) {
      sum += values[row];
    }
    return sum;
  }

  public static double sum(double[] values, int size) {
    // Negative zero is the one number that adding leaves every other unchanged.
    DoubleVector sums = DoubleVector.broadcast(DOUBLES, -0.0);
    int row = 0;
    for (; row < DOUBLES.loopBound(size); row += DOUBLES.length()) {
      sums = DoubleVector.fromArray(DOUBLES, values, row).add(sums);
    }
    double sum = sums.reduceLanes(VectorOperators.ADD);
    for (; row < size; row++) {
      sum += values[row];
    }
    return sum;
  }

  public static double sumOfDeviations(double[] values, int size, double centre) {
    DoubleVector sums = DoubleVector.zero(DOUBLES);
    int row = 0;
    for (; row < DOUBLES.loopBound(size); row += DOUBLES.length()) {
      sums = DoubleVector.fromArray(DOUBLES, values, row).sub(centre).add(sums);
    }
    double sum = sums.reduceLanes(VectorOperators.ADD);
    for (; row < size; row++) {
      sum += values[row] - centre;
    }
    return sum;
  }

  /** The sum of the squares of the deviations. */
  public static double sumOfSquares(double[] values, int size, double centre) {
    DoubleVector sums = DoubleVector.zero(DOUBLES);
    int row = 0;
    for (; row < DOUBLES.loopBound(size); row += DOUBLES.length()) {
      DoubleVector deviations = DoubleVector.fromArray(DOUBLES, values, row).sub(centre);
      sums = deviations.mul(deviations).add(sums);
    }
    double sum = sums.reduceLanes(VectorOperators.ADD);
    for (; row < size; row++) {
      sum += (values[row] - centre) * (values[row] - centre);
    }
    return sum;
  }

  /** Whether {@link #sumByGroup} is fast. */
  public static boolean sumsUnderMasks() {
    return Cpu.fastMasks();
  }

  /** Sets the sums of the four groups from {@code first}, each held in a register meanwhile. */
  public static void sumByGroup(long[] groups, long[] values, int size, int first, long[] sums) {
    LongVector zero = LongVector.zero(LONGS);
    LongVector firstSums = zero;
    LongVector secondSums = zero;
    LongVector thirdSums = zero;
    LongVector fourthSums = zero;
    int row = 0;
    for (int end = sumsUnderMasks() ? LONGS.loopBound(size) : 0; row < end; row += LONGS.length()) {
      LongVector group = LongVector.fromArray(LONGS, groups, row);
      LongVector value = LongVector.fromArray(LONGS, values, row);
      firstSums = zero.blend(value, group.eq(first)).add(firstSums);
      secondSums = zero.blend(value, group.eq(first + 1L)).add(secondSums);
      thirdSums = zero.blend(value, group.eq(first + 2L)).add(thirdSums);
      fourthSums = zero.blend(value, group.eq(first + 3L)).add(fourthSums);
    }
    sums[first] = firstSums.reduceLanes(VectorOperators.ADD);
    sums[first + 1] = secondSums.reduceLanes(VectorOperators.ADD);
    sums[first + 2] = thirdSums.reduceLanes(VectorOperators.ADD);
    sums[first + 3] = fourthSums.reduceLanes(VectorOperators.ADD);
    for (; row < size; row++) {
      if (groups[row] >= first && groups[row] < first + GROUPS_PER_PASS) {
        sums[(int) groups[row]] += values[row];
      }
    }
  }

  /** Whether no value is below the one before it. */
  public static boolean isAscending(long[] values, int size) {
    int row = 0;
    for (; Cpu.fastMasks() && row < LONGS.loopBound(size - 1); row += LONGS.length()) {
      LongVector next = LongVector.fromArray(LONGS, values, row + 1);
      if (next.lt(LongVector.fromArray(LONGS, values, row)).anyTrue()) {
        return false;
      }
    }
    for (; row < size - 1; row++) {
      if (values[row + 1] < values[row]) {
        return false;
      }
    }
    return true;
  }
}
