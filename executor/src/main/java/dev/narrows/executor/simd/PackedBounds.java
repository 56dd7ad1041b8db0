package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.BYTES;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;

import dev.narrows.executor.simd.Narrowing.Bounds;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/**
 * Finds the least and the greatest of packed integers, in their own lanes. Each kernel starts with
 * the vector that ends at the last row, so that none has a tail.
 */
public final class PackedBounds {
  private PackedBounds() {}

  /** The scratch array has room for the rows, and {@link Positions#SLACK} spare slots. */
  public static Bounds of(PackedIntegers source, int from, int count, long[] scratch) {
    int start = source.address(from);
    int last = source.address(from + count) - BYTES.length();
    if (!PackedSpecies.areWide() || last < start) {
      Widening.toLongs(source, from, count, scratch);
      return Narrowing.bounds(scratch, count);
    }
    return switch (source.width()) {
      case 1 -> ofBytes(source.data(), start, last, source.base());
      case 2 -> ofShorts(source.data(), start, last, source.base());
      case 4 -> ofInts(source.data(), start, last, source.base());
      default -> ofLongs(source.data(), start, last);
    };
  }

  private static Bounds ofBytes(byte[] data, int start, int last, long base) {
    ByteVector least = ByteVector.fromArray(BYTES, data, last);
    ByteVector greatest = least;
    for (int address = start; address < last; address += BYTES.length()) {
      ByteVector lanes = ByteVector.fromArray(BYTES, data, address);
      least = lanes.min(least);
      greatest = lanes.max(greatest);
    }
    return new Bounds(base + least.reduceLanes(MIN), base + greatest.reduceLanes(MAX));
  }

  private static Bounds ofShorts(byte[] data, int start, int last, long base) {
    ShortVector least = ByteVector.fromArray(BYTES, data, last).reinterpretAsShorts();
    ShortVector greatest = least;
    for (int address = start; address < last; address += BYTES.length()) {
      ShortVector lanes = ByteVector.fromArray(BYTES, data, address).reinterpretAsShorts();
      least = lanes.min(least);
      greatest = lanes.max(greatest);
    }
    return new Bounds(base + least.reduceLanes(MIN), base + greatest.reduceLanes(MAX));
  }

  private static Bounds ofInts(byte[] data, int start, int last, long base) {
    IntVector least = PackedSpecies.ints(data, last);
    IntVector greatest = least;
    for (int address = start; address < last; address += BYTES.length()) {
      IntVector lanes = PackedSpecies.ints(data, address);
      least = lanes.min(least);
      greatest = lanes.max(greatest);
    }
    return new Bounds(base + least.reduceLanes(MIN), base + greatest.reduceLanes(MAX));
  }

  private static Bounds ofLongs(byte[] data, int start, int last) {
    LongVector least = PackedSpecies.longs(data, last);
    LongVector greatest = least;
    for (int address = start; address < last; address += BYTES.length()) {
      LongVector lanes = PackedSpecies.longs(data, address);
      least = lanes.min(least);
      greatest = lanes.max(greatest);
    }
    return new Bounds(least.reduceLanes(MIN), greatest.reduceLanes(MAX));
  }
}
