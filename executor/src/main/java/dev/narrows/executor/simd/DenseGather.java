package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.INTS;

import jdk.incubator.vector.IntVector;

/**
 * Reads packed integers at ascending positions that lie close together. It loads the window of rows
 * that a vector of positions spans, and picks from that with one permutation.
 */
public final class DenseGather {
  private static final int LANES = INTS.length();
  private static final int WINDOW = 2 * LANES;

  private DenseGather() {}

  /** Whether this beats {@link PackedGather}, for positions that ascend strictly. */
  public static boolean suits(PackedIntegers source, int[] positions, int count) {
    return Cpu.hasMaskRegisters()
        && PackedSpecies.areWide()
        && source.width() < Long.BYTES
        && count >= LANES
        && 2L * (positions[count - 1] - positions[0]) < 3L * count;
  }

  /** The scratch array and the target need {@link Positions#SLACK} spare slots. */
  public static void toLongs(
      PackedIntegers source, int[] positions, int count, int[] scratch, long[] target) {
    gather(source, 0, positions, count, scratch);
    Widening.addToLongs(scratch, count, source.base(), target);
  }

  public static void toInts(PackedIntegers source, int[] positions, int count, int[] target) {
    gather(source, (int) source.base(), positions, count, target);
  }

  private static void gather(
      PackedIntegers source, int addend, int[] positions, int count, int[] target) {
    byte[] data = source.data();
    int offset = source.offset();
    int row = 0;
    while (row < count) {
      row =
          switch (source.width()) {
            case 1 -> bytes(data, offset, addend, positions, row, count, target);
            case 2 -> shorts(data, offset, addend, positions, row, count, target);
            default -> ints(data, offset, addend, positions, row, count, target);
          };
      // The loops above stop at the tail, and at positions that span more than a window.
      int end = Math.min(count, row + LANES);
      PackedGather.toInts(source, addend, positions, row, end, target);
      row = end;
    }
  }

  private static int bytes(
      byte[] data, int offset, int addend, int[] positions, int from, int count, int[] target) {
    int row = from;
    for (; fitsWindow(positions, row, count); row += LANES) {
      int address = offset + positions[row];
      IntVector low = PackedSpecies.bytesAsInts(data, address);
      IntVector high = PackedSpecies.bytesAsInts(data, address + LANES);
      indexes(positions, row).selectFrom(low, high).add(addend).intoArray(target, row);
    }
    return row;
  }

  private static int shorts(
      byte[] data, int offset, int addend, int[] positions, int from, int count, int[] target) {
    int row = from;
    for (; fitsWindow(positions, row, count); row += LANES) {
      int address = offset + 2 * positions[row];
      IntVector low = PackedSpecies.shortsAsInts(data, address);
      IntVector high = PackedSpecies.shortsAsInts(data, address + 2 * LANES);
      indexes(positions, row).selectFrom(low, high).add(addend).intoArray(target, row);
    }
    return row;
  }

  private static int ints(
      byte[] data, int offset, int addend, int[] positions, int from, int count, int[] target) {
    int row = from;
    for (; fitsWindow(positions, row, count); row += LANES) {
      int address = offset + 4 * positions[row];
      IntVector low = PackedSpecies.ints(data, address);
      IntVector high = PackedSpecies.ints(data, address + 4 * LANES);
      indexes(positions, row).selectFrom(low, high).add(addend).intoArray(target, row);
    }
    return row;
  }

  private static boolean fitsWindow(int[] positions, int row, int count) {
    return row + LANES <= count && positions[row + LANES - 1] - positions[row] < WINDOW;
  }

  private static IntVector indexes(int[] positions, int row) {
    return IntVector.fromArray(INTS, positions, row).sub(positions[row]);
  }
}
