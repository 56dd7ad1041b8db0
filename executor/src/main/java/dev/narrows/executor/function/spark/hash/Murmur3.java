package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;

/** MurmurHash3 of 32 bits. Spark departs from it by mixing in each of the last bytes as a block. */
final class Murmur3 implements HashAlgorithm {
  @Override
  public long ofInt(int value, long seed) {
    return finish(mix((int) seed, value), Integer.BYTES);
  }

  @Override
  public long ofLong(long value, long seed) {
    return finish(mix(mix((int) seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
  }

  @Override
  public long ofBytes(byte[] data, int start, int length, long seed) {
    int hash = (int) seed;
    int end = start + length;
    int offset = start;
    for (; offset + Integer.BYTES <= end; offset += Integer.BYTES) {
      hash = mix(hash, (int) Bytes.word(data, offset));
    }
    for (; offset < end; offset++) {
      hash = mix(hash, data[offset]);
    }
    return finish(hash, length);
  }

  @Override
  public void addInts(long[] values, long[] hashes, int size) {
    for (int row = 0; row < size; row++) {
      hashes[row] = ofInt((int) values[row], hashes[row]);
    }
  }

  @Override
  public void addLongs(long[] values, long[] hashes, int size) {
    for (int row = 0; row < size; row++) {
      hashes[row] = ofLong(values[row], hashes[row]);
    }
  }

  @Override
  public void addBytes(BytesVector values, long[] hashes, int size) {
    for (int row = 0; row < size; row++) {
      if (!values.isNull(row)) {
        hashes[row] =
            ofBytes(values.data(), values.starts()[row], values.lengths()[row], hashes[row]);
      }
    }
  }

  private static int mix(int hash, int block) {
    int scrambled = Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
  }

  private static int finish(int hash, int length) {
    int mixed = hash ^ length;
    mixed = (mixed ^ (mixed >>> 16)) * 0x85EBCA6B;
    mixed = (mixed ^ (mixed >>> 13)) * 0xC2B2AE35;
    return mixed ^ (mixed >>> 16);
  }
}
