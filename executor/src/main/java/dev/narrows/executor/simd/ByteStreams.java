package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.EIGHTH;
import static dev.narrows.executor.simd.PackedSpecies.INTS;
import static dev.narrows.executor.simd.PackedSpecies.LONGS;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Puts values together again whose first bytes are all stored first, then their second, and so on.
 */
public final class ByteStreams {
  private ByteStreams() {}

  /** Both arrays are padded as {@link PackedIntegers} are. */
  public static void interleave(byte[] source, int start, int count, int width, byte[] target) {
    if (PackedSpecies.areWide() && width == Integer.BYTES) {
      interleaveInts(source, start, count, target);
    } else if (PackedSpecies.areWide()
        && width == Long.BYTES
        && EIGHTH.length() == LONGS.length()) {
      interleaveLongs(source, start, count, target);
    } else {
      interleaveEach(source, start, count, width, target);
    }
  }

  private static void interleaveInts(byte[] source, int start, int count, byte[] target) {
    for (int row = 0; row < count; row += INTS.length()) {
      IntVector values = IntVector.zero(INTS);
      for (int stream = 0; stream < Integer.BYTES; stream++) {
        IntVector bytes = PackedSpecies.bytesAsInts(source, start + stream * count + row);
        values = bytes.and(0xFF).lanewise(VectorOperators.LSHL, Byte.SIZE * stream).or(values);
      }
      values.reinterpretAsBytes().intoArray(target, Integer.BYTES * row);
    }
  }

  private static void interleaveLongs(byte[] source, int start, int count, byte[] target) {
    for (int row = 0; row < count; row += LONGS.length()) {
      LongVector values = LongVector.zero(LONGS);
      for (int stream = 0; stream < Long.BYTES; stream++) {
        LongVector bytes =
            (LongVector)
                ByteVector.fromArray(EIGHTH, source, start + stream * count + row)
                    .convertShape(VectorOperators.B2L, LONGS, 0);
        values =
            values.or(bytes.and(0xFF).lanewise(VectorOperators.LSHL, (long) Byte.SIZE * stream));
      }
      values.reinterpretAsBytes().intoArray(target, Long.BYTES * row);
    }
  }

  private static void interleaveEach(
      byte[] source, int start, int count, int width, byte[] target) {
    for (int row = 0; row < count; row++) {
      for (int stream = 0; stream < width; stream++) {
        target[row * width + stream] = source[start + stream * count + row];
      }
    }
  }
}
