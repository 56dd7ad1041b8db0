package dev.narrows.executor.simd;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Copies and compares strings in whole vectors, which saves a call and most branches on the length.
 * Every array has 64 bytes after the string.
 */
public final class ByteRanges {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Byte> SHORT =
      BYTES.length() > 32 ? ByteVector.SPECIES_256 : BYTES;
  private static final int LANES = BYTES.length();
  private static final boolean FITS_PADDING = LANES <= 64;

  private ByteRanges() {}

  /** May overwrite the 64 bytes after the copy. */
  public static void copy(byte[] source, int from, byte[] target, int to, int length) {
    // A longer vector would often reach into another cache line.
    if (length <= SHORT.length()) {
      ByteVector.fromArray(SHORT, source, from).intoArray(target, to);
      return;
    }
    if (length > 2 * LANES || !FITS_PADDING) {
      System.arraycopy(source, from, target, to, length);
      return;
    }
    ByteVector.fromArray(BYTES, source, from).intoArray(target, to);
    if (length > LANES) {
      ByteVector.fromArray(BYTES, source, from + LANES).intoArray(target, to + LANES);
    }
  }

  /** How many of the first bytes are equal, up to the length. */
  public static int commonPrefix(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    if (!Cpu.fastMasks() || !FITS_PADDING) {
      int mismatch =
          Arrays.mismatch(
              left, leftStart, leftStart + length, right, rightStart, rightStart + length);
      return mismatch < 0 ? length : mismatch;
    }
    int offset = 0;
    int equal = equalLanes(left, leftStart, right, rightStart);
    while (equal == LANES && offset + LANES < length) {
      offset += LANES;
      equal = equalLanes(left, leftStart + offset, right, rightStart + offset);
    }
    return Math.min(offset + equal, length);
  }

  private static int equalLanes(byte[] left, int leftStart, byte[] right, int rightStart) {
    return ByteVector.fromArray(BYTES, left, leftStart)
        .compare(VectorOperators.NE, ByteVector.fromArray(BYTES, right, rightStart))
        .firstTrue();
  }
}
