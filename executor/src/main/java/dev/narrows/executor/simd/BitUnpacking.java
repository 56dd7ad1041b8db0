package dev.narrows.executor.simd;

import static dev.narrows.executor.simd.PackedSpecies.BYTES;
import static dev.narrows.executor.simd.PackedSpecies.INTS;

import java.util.stream.LongStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** Expands values of a few bits each, packed lowest bit first. */
public final class BitUnpacking {
  // A value may start at any bit of a byte, and must end within the four bytes of its lane.
  private static final int WIDEST_SHUFFLED = Integer.SIZE - 7;

  /** For each bit width, the source of each byte of a vector. */
  private static final byte[][] SOURCES = new byte[WIDEST_SHUFFLED + 1][BYTES.length()];

  /** For each bit width, the bit at which each lane's value starts. */
  private static final int[][] SHIFTS = new int[WIDEST_SHUFFLED + 1][INTS.length()];

  private static final long[] BITS_AS_BYTES =
      LongStream.range(0, 256).map(bits -> Long.expand(bits, 0x0101010101010101L)).toArray();

  static {
    for (int bits = 0; bits <= WIDEST_SHUFFLED; bits++) {
      for (int index = 0; index < BYTES.length(); index++) {
        int lane = index / Integer.BYTES;
        SOURCES[bits][index] = (byte) (lane * bits / Byte.SIZE + index % Integer.BYTES);
        SHIFTS[bits][lane] = lane * bits % Byte.SIZE;
      }
    }
  }

  private BitUnpacking() {}

  /**
   * Unpacks values of up to 32 bits. The data is padded as {@link PackedIntegers} are, and the
   * target has {@link Positions#SLACK} spare slots.
   */
  public static void unpack(byte[] data, int offset, int bits, int count, int[] target, int from) {
    if (Cpu.fastByteShuffles() && PackedSpecies.areWide() && bits <= WIDEST_SHUFFLED) {
      shuffle(data, offset, bits, count, target, from);
      return;
    }
    long mask = (1L << bits) - 1;
    for (int index = 0; index < count; index++) {
      long bit = (long) index * bits;
      long word = (long) PackedIntegers.LONGS.get(data, offset + (int) (bit >>> 3));
      target[from + index] = (int) ((word >>> (bit & 7)) & mask);
    }
  }

  /** Writes each bit as a byte. The target has eight spare bytes. */
  public static void toBytes(byte[] data, int offset, int count, byte[] target) {
    for (int index = 0; index < Math.ceilDiv(count, Byte.SIZE); index++) {
      PackedIntegers.LONGS.set(
          target, index * Byte.SIZE, BITS_AS_BYTES[data[offset + index] & 0xFF]);
    }
  }

  /** Sets each flag whose bit is clear, and no other. The flags have 64 spare slots. */
  public static void clearBitsToFlags(long[] words, int from, int count, boolean[] flags) {
    if (!Cpu.hasMaskRegisters() || BYTES.length() > Long.SIZE) {
      for (int index = 0; index < count; index++) {
        flags[index] = ((words[(from + index) >>> 6] >>> (from + index)) & 1) == 0;
      }
      return;
    }
    for (int index = 0; index < count; index += BYTES.length()) {
      VectorMask.fromLong(BYTES, ~bitsAt(words, from + index)).intoArray(flags, index);
    }
  }

  /** The 64 bits from the position on. The array has a word after the position's own. */
  public static long bitsAt(long[] words, int position) {
    int word = position >>> 6;
    // Two shifts, because Java takes a shift by 64 as one by 0.
    return (words[word] >>> position) | (words[word + 1] << 1 << ~position);
  }

  private static void shuffle(
      byte[] data, int offset, int bits, int count, int[] target, int from) {
    ByteVector sources = ByteVector.fromArray(BYTES, SOURCES[bits], 0);
    IntVector shifts = IntVector.fromArray(INTS, SHIFTS[bits], 0);
    int mask = (1 << bits) - 1;
    int stride = bits * INTS.length() / Byte.SIZE;
    int address = offset;
    for (int index = 0; index < count; index += INTS.length()) {
      sources
          .selectFrom(ByteVector.fromArray(BYTES, data, address))
          .reinterpretAsInts()
          .lanewise(VectorOperators.LSHR, shifts)
          .and(mask)
          .intoArray(target, from + index);
      address += stride;
    }
  }
}
