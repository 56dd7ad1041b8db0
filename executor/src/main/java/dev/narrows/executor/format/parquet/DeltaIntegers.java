package dev.narrows.executor.format.parquet;

import dev.narrows.executor.simd.BitUnpacking;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.simd.RunningSums;
import dev.narrows.executor.vector.Bytes;
import java.io.IOException;

/** Decodes DELTA_BINARY_PACKED: blocks of differences, bit-packed above each block's least one. */
final class DeltaIntegers {
  /** The differences that are unpacked at once. A multiple of eight ends at a whole byte. */
  private static final int PIECE = 256;

  private DeltaIntegers() {}

  /**
   * Leaves the page after the last value. Sums wrap, so 32-bit values are in the low halves. The
   * array has {@link Positions#SLACK} spare slots.
   */
  static void decode(PageBytes page, int count, long[] values) throws IOException {
    long blockSize = page.readVarint();
    long miniblocks = page.readVarint();
    if (blockSize <= 0
        || blockSize > Integer.MAX_VALUE
        || miniblocks <= 0
        || miniblocks > blockSize
        || blockSize % (miniblocks * Byte.SIZE) != 0
        || page.readVarint() != count) {
      throw new IOException("a page of deltas has an impossible header");
    }
    int miniblockSize = (int) (blockSize / miniblocks);
    byte[] data = page.data();
    int[] deltas = new int[PIECE + Positions.SLACK];
    values[0] = page.readZigzag();
    int done = 1;
    while (done < count) {
      long leastDelta = page.readZigzag();
      int widths = page.take(miniblocks);
      for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
        int bits = data[widths + miniblock] & 0xFF;
        if (bits > Long.SIZE) {
          throw new IOException("deltas are " + bits + " bits wide");
        }
        int length = Math.min(miniblockSize, count - done);
        int start = page.take((long) miniblockSize * bits / Byte.SIZE);
        if (bits < Integer.SIZE) {
          for (int first = 0; first < length; first += PIECE) {
            int piece = Math.min(PIECE, length - first);
            BitUnpacking.unpack(data, start + first / Byte.SIZE * bits, bits, piece, deltas, 0);
            RunningSums.extend(deltas, piece, leastDelta, values, done + first);
          }
        } else {
          addWideDeltas(data, start, bits, leastDelta, values, done, length);
        }
        done += length;
      }
    }
  }

  private static void addWideDeltas(
      byte[] data, int start, int bits, long leastDelta, long[] values, int from, int count) {
    long mask = bits == Long.SIZE ? -1 : (1L << bits) - 1;
    long value = values[from - 1];
    for (int index = 0; index < count; index++) {
      long bit = (long) index * bits;
      int address = start + (int) (bit >>> 3);
      int shift = (int) bit & 7;
      long low = Bytes.word(data, address) >>> shift;
      long high = (long) data[address + Long.BYTES] << 1 << ~shift;
      value += leastDelta + ((low | high) & mask);
      values[from + index] = value;
    }
  }
}
