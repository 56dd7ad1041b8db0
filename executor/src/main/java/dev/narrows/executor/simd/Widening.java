package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.EIGHTH;
import static dev.narrows.executor.simd.PackedSpecies.HALF;
import static dev.narrows.executor.simd.PackedSpecies.HALF_INTS;
import static dev.narrows.executor.simd.PackedSpecies.INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;
import static dev.narrows.executor.simd.PackedSpecies.QUARTER;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Reads consecutive packed integers. A target needs {@link Positions#SLACK} spare slots. */
public final class Widening {

  private static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);

  private Widening() {}

  public static void toLongs(PackedIntegers source, int from, int count, long[] target) {
    if (!PackedSpecies.areWide()) {
      for (int row = 0; row < count; row++) {
        target[row] = source.get(from + row);
      }
      return;
    }
    byte[] data = source.data();
    int address = source.address(from);
    switch (source.width()) {
      case 1 -> bytesToLongs(data, address, count, source.base(), target);
      case 2 -> shortsToLongs(data, address, count, source.base(), target);
      case 4 -> intsToLongs(data, address, count, source.base(), target);
      default -> copyLongs(data, address, count, target);
    }
  }

  /** Writes the low 32 bits of each value less the origin. */
  public static void toInts(PackedIntegers source, int from, int count, long origin, int[] target) {
    if (!PackedSpecies.areWide() || source.width() == Long.BYTES) {
      for (int row = 0; row < count; row++) {
        target[row] = (int) (source.get(from + row) - origin);
      }
      return;
    }
    byte[] data = source.data();
    int address = source.address(from);
    int addend = (int) (source.base() - origin);
    switch (source.width()) {
      case 1 -> bytesToInts(data, address, count, addend, target);
      case 2 -> shortsToInts(data, address, count, addend, target);
      default -> copyInts(data, address, count, addend, target);
    }
  }

  /** Writes floats as doubles. Both arrays are padded as {@link PackedIntegers} are. */
  public static void floatsToDoubles(byte[] data, int address, int count, byte[] target) {
    if (!PackedSpecies.areWide()) {
      for (int row = 0; row < count; row++) {
        int bits = (int) PackedIntegers.INTS.get(data, address + Float.BYTES * row);
        double value = Float.intBitsToFloat(bits);
        PackedIntegers.LONGS.set(target, Double.BYTES * row, Double.doubleToRawLongBits(value));
      }
      return;
    }
    for (int row = 0; row < count; row += DOUBLES.length()) {
      ByteVector.fromArray(HALF, data, address + Float.BYTES * row)
          .reinterpretAsFloats()
          .convertShape(VectorOperators.F2D, DOUBLES, 0)
          .reinterpretAsBytes()
          .intoArray(target, Double.BYTES * row);
    }
  }

  static void addToLongs(int[] source, int count, long base, long[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      IntVector lanes = IntVector.fromArray(HALF_INTS, source, row);
      ((LongVector) lanes.convertShape(VectorOperators.I2L, LONGS, 0))
          .add(base)
          .intoArray(target, row);
    }
  }

  private static void bytesToLongs(byte[] data, int address, int count, long base, long[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      ByteVector lanes = ByteVector.fromArray(EIGHTH, data, address + row);
      ((LongVector) lanes.convertShape(VectorOperators.B2L, LONGS, 0))
          .add(base)
          .intoArray(target, row);
    }
  }

  private static void shortsToLongs(byte[] data, int address, int count, long base, long[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      ShortVector lanes =
          ByteVector.fromArray(QUARTER, data, address + 2 * row).reinterpretAsShorts();
      ((LongVector) lanes.convertShape(VectorOperators.S2L, LONGS, 0))
          .add(base)
          .intoArray(target, row);
    }
  }

  private static void intsToLongs(byte[] data, int address, int count, long base, long[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      IntVector lanes = ByteVector.fromArray(HALF, data, address + 4 * row).reinterpretAsInts();
      ((LongVector) lanes.convertShape(VectorOperators.I2L, LONGS, 0))
          .add(base)
          .intoArray(target, row);
    }
  }

  private static void copyLongs(byte[] data, int address, int count, long[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      PackedSpecies.longs(data, address + 8 * row).intoArray(target, row);
    }
  }

  private static void bytesToInts(byte[] data, int address, int count, int addend, int[] target) {
    for (int row = 0; row < count; row += INTS.length()) {
      PackedSpecies.bytesAsInts(data, address + row).add(addend).intoArray(target, row);
    }
  }

  private static void shortsToInts(byte[] data, int address, int count, int addend, int[] target) {
    for (int row = 0; row < count; row += INTS.length()) {
      PackedSpecies.shortsAsInts(data, address + 2 * row).add(addend).intoArray(target, row);
    }
  }

  private static void copyInts(byte[] data, int address, int count, int addend, int[] target) {
    for (int row = 0; row < count; row += INTS.length()) {
      PackedSpecies.ints(data, address + 4 * row).add(addend).intoArray(target, row);
    }
  }
}
