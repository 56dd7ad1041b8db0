package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.HALF;
import static dev.narrows.executor.simd.PackedSpecies.HALF_INTS;
import static dev.narrows.executor.simd.PackedSpecies.INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;
import static dev.narrows.executor.simd.PackedSpecies.QUARTER;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Writes packed integers, and finds the bounds that say how narrow they may be. */
public final class Narrowing {

  private static final VectorSpecies<Short> HALF_SHORTS = HALF.withLanes(short.class);

  /** The least and the greatest of some values. */
  public record Bounds(long minimum, long maximum) {}

  private Narrowing() {}

  /** Of no values at all, the minimum is above the maximum. */
  public static Bounds bounds(long[] values, int count) {
    long minimum = Long.MAX_VALUE;
    long maximum = Long.MIN_VALUE;
    // C2 vectorizes this itself.
    for (int row = 0; row < count; row++) {
      minimum = Math.min(minimum, values[row]);
      maximum = Math.max(maximum, values[row]);
    }
    return new Bounds(minimum, maximum);
  }

  /** The same, of the values whose flag is not set. */
  public static Bounds bounds(long[] values, boolean[] skipped, int count) {
    long minimum = Long.MAX_VALUE;
    long maximum = Long.MIN_VALUE;
    int row = 0;
    if (Cpu.hasMaskRegisters()) {
      LongVector least = LongVector.broadcast(LONGS, minimum);
      LongVector greatest = LongVector.broadcast(LONGS, maximum);
      for (; row < LONGS.loopBound(count); row += LONGS.length()) {
        LongVector lanes = LongVector.fromArray(LONGS, values, row);
        VectorMask<Long> absent = VectorMask.fromArray(LONGS, skipped, row);
        least = lanes.blend(Long.MAX_VALUE, absent).min(least);
        greatest = lanes.blend(Long.MIN_VALUE, absent).max(greatest);
      }
      minimum = least.reduceLanes(VectorOperators.MIN);
      maximum = greatest.reduceLanes(VectorOperators.MAX);
    }
    for (; row < count; row++) {
      minimum = Math.min(minimum, skipped[row] ? Long.MAX_VALUE : values[row]);
      maximum = Math.max(maximum, skipped[row] ? Long.MIN_VALUE : values[row]);
    }
    return new Bounds(minimum, maximum);
  }

  /**
   * Writes how far each value is above the base, or the limit if that is less or the value is
   * below.
   */
  public static void offsets(long[] values, int count, long base, int limit, int[] target) {
    // Flipping the sign bits makes a signed minimum an unsigned one.
    long flippedBase = base ^ Long.MIN_VALUE;
    long flippedLimit = limit ^ Long.MIN_VALUE;
    int row = 0;
    if (Cpu.fastCompress()) {
      for (; row < LONGS.loopBound(count); row += LONGS.length()) {
        LongVector offsets =
            LongVector.fromArray(LONGS, values, row).sub(flippedBase).min(flippedLimit);
        ((IntVector) offsets.convertShape(VectorOperators.L2I, HALF_INTS, 0))
            .intoArray(target, row);
      }
    }
    for (; row < count; row++) {
      target[row] = (int) Math.min(values[row] - flippedBase, flippedLimit);
    }
  }

  /**
   * Stores the origin plus each value, from the given row on, in lanes of at most four bytes. It
   * may read {@link Positions#SLACK} slots past the count, and overwrite as many lanes.
   */
  public static void store(int[] values, int count, long origin, PackedIntegers target, int from) {
    if (!PackedSpecies.areWide()) {
      for (int row = 0; row < count; row++) {
        target.set(from + row, origin + values[row]);
      }
      return;
    }
    int addend = (int) (origin - target.base());
    switch (target.width()) {
      case 1 -> storeBytes(values, count, addend, target.data(), target.address(from));
      case 2 -> storeShorts(values, count, addend, target.data(), target.address(from));
      default -> storeInts(values, count, addend, target.data(), target.address(from));
    }
  }

  /**
   * Stores the low half of each value in lanes of four bytes, without a base. It may read {@link
   * Positions#SLACK} slots past the count, and overwrite as many lanes.
   */
  public static void storeLowHalves(long[] values, int count, byte[] target) {
    if (!Cpu.fastCompress()) {
      for (int row = 0; row < count; row++) {
        PackedIntegers.INTS.set(target, Integer.BYTES * row, (int) values[row]);
      }
      return;
    }
    for (int row = 0; row < count; row += LONGS.length()) {
      LongVector.fromArray(LONGS, values, row)
          .convertShape(VectorOperators.L2I, HALF_INTS, 0)
          .reinterpretAsBytes()
          .intoArray(target, Integer.BYTES * row);
    }
  }

  private static void storeBytes(int[] values, int count, int addend, byte[] data, int address) {
    for (int row = 0; row < count; row += INTS.length()) {
      IntVector lanes = IntVector.fromArray(INTS, values, row).add(addend);
      ((ByteVector) lanes.convertShape(VectorOperators.I2B, QUARTER, 0))
          .intoArray(data, address + row);
    }
  }

  private static void storeShorts(int[] values, int count, int addend, byte[] data, int address) {
    for (int row = 0; row < count; row += INTS.length()) {
      IntVector lanes = IntVector.fromArray(INTS, values, row).add(addend);
      ((ShortVector) lanes.convertShape(VectorOperators.I2S, HALF_SHORTS, 0))
          .reinterpretAsBytes()
          .intoArray(data, address + 2 * row);
    }
  }

  private static void storeInts(int[] values, int count, int addend, byte[] data, int address) {
    for (int row = 0; row < count; row += INTS.length()) {
      IntVector lanes = IntVector.fromArray(INTS, values, row).add(addend);
      lanes.reinterpretAsBytes().intoArray(data, address + 4 * row);
    }
  }
}
