package dev.narrows.executor.simd;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Finds one range of bytes in another. Both must be followed by 64 readable bytes. Candidates are
 * the places where the needle's first, middle and last bytes match, which few false ones pass.
 */
public final class ByteSearch {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  private static final int BLOCK = BYTES.length();
  private static final long LOW_SEVEN_BITS = 0x7F7F7F7F7F7F7F7FL;

  private ByteSearch() {}

  /** Where the needle first lies wholly within {@code [from, to)}, or -1. */
  public static int indexOf(
      byte[] data, int from, int to, byte[] needle, int needleStart, int length) {
    if (length == 0) {
      return from;
    }
    int lastStart = to - length;
    for (int block = from; block <= lastStart; block += BLOCK) {
      long rest = candidates(data, block, needle, needleStart, length);
      for (; rest != 0; rest &= rest - 1) {
        int position = block + Long.numberOfTrailingZeros(rest);
        if (position <= lastStart && matches(data, position, needle, needleStart, length)) {
          return position;
        }
      }
    }
    return -1;
  }

  /** How long the arrays for {@link #findCandidates} must be. */
  public static int blockCount(int from, int to) {
    return (to - from) / BLOCK + 1;
  }

  /**
   * Lists the blocks in which a needle that is not empty may start, each with a bit for each such
   * place, and returns their number. No branch depends on the data, so it runs as memory delivers.
   */
  public static int findCandidates(
      byte[] data, int from, int to, byte[] needle, int length, int[] blocks, long[] places) {
    int count = 0;
    for (int block = from; block <= to - length; block += BLOCK) {
      long found = candidates(data, block, needle, 0, length);
      blocks[count] = block;
      places[count] = found;
      count += (int) ((found | -found) >>> 63);
    }
    return count;
  }

  private static long candidates(byte[] data, int block, byte[] needle, int start, int length) {
    int middle = length >>> 1;
    int last = length - 1;
    if (Cpu.fastMasks()) {
      return ByteVector.fromArray(BYTES, data, block).eq(needle[start]).toLong()
          & ByteVector.fromArray(BYTES, data, block + middle).eq(needle[start + middle]).toLong()
          & ByteVector.fromArray(BYTES, data, block + last).eq(needle[start + last]).toLong();
    }
    long found = 0;
    for (int lane = 0; lane < BLOCK; lane += Long.BYTES) {
      long differences =
          differences(data, block + lane, needle[start])
              | differences(data, block + lane + middle, needle[start + middle])
              | differences(data, block + lane + last, needle[start + last]);
      long zeros =
          ~(((differences & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | differences | LOW_SEVEN_BITS);
      // The product has the top bits of all eight bytes side by side.
      found |= (zeros * 0x0002040810204081L) >>> 56 << lane;
    }
    return found;
  }

  /** Eight bytes, of which those are zero that equal the wanted one. */
  private static long differences(byte[] data, int offset, byte wanted) {
    return (long) PackedIntegers.LONGS.get(data, offset) ^ ((wanted & 0xFFL) * 0x0101010101010101L);
  }

  private static boolean matches(byte[] data, int position, byte[] needle, int start, int length) {
    if (Cpu.fastMasks() && length < BLOCK) {
      ByteVector lanes = ByteVector.fromArray(BYTES, data, position);
      long equal = lanes.eq(ByteVector.fromArray(BYTES, needle, start)).toLong();
      return Long.numberOfTrailingZeros(~equal) >= length;
    }
    return Arrays.equals(data, position, position + length, needle, start, start + length);
  }
}
