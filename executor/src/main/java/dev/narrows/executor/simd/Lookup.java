package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.INTS;

import jdk.incubator.vector.IntVector;

/** Replaces dictionary codes with the numbers that they stand for. */
public final class Lookup {
  private static final int LANES = INTS.length();

  private Lookup() {}

  /** Works in place. Both arrays have {@link Positions#SLACK} spare slots. */
  public static void ints(int[] entries, int entryCount, int[] codes, int count) {
    if (Cpu.hasMaskRegisters() && entryCount <= 2 * LANES) {
      inRegisters(entries, codes, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      codes[row] = entries[codes[row]];
    }
  }

  /** Writes lanes of eight bytes, from the given row on. */
  public static void longs(
      long[] entries, int[] codes, int count, PackedIntegers target, int from) {
    byte[] data = target.data();
    int address = target.address(from);
    for (int row = 0; row < count; row++) {
      PackedIntegers.LONGS.set(data, address + 8 * row, entries[codes[row]]);
    }
  }

  /** Whether every code, read as unsigned, is below the limit. */
  public static boolean allBelow(int[] codes, int count, int limit) {
    int signs = 0;
    // Either a code or its distance from the last entry is negative if the code is out of range.
    for (int row = 0; row < count; row++) {
      signs |= codes[row] | (limit - 1 - codes[row]);
    }
    return signs >= 0;
  }

  private static void inRegisters(int[] entries, int[] codes, int count) {
    IntVector low = IntVector.fromArray(INTS, entries, 0);
    IntVector high = IntVector.fromArray(INTS, entries, LANES);
    for (int row = 0; row < count; row += LANES) {
      IntVector.fromArray(INTS, codes, row).selectFrom(low, high).intoArray(codes, row);
    }
  }
}
