package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.vector.BytesVector;
import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;

/** XXH64 of a value's bytes, the lowest first. */
final class XxHash64 implements HashAlgorithm {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;

  /** The library has no shortcut for four bytes. */
  @Override
  public long ofInt(int value, long seed) {
    long hash = (seed + PRIME_5 + Integer.BYTES) ^ (Integer.toUnsignedLong(value) * PRIME_1);
    hash = Long.rotateLeft(hash, 23) * PRIME_2 + PRIME_3;
    hash = (hash ^ (hash >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }

  @Override
  public long ofLong(long value, long seed) {
    return XxHash64JavaHasher.hash(value, seed);
  }

  @Override
  public long ofBytes(byte[] data, int start, int length, long seed) {
    return XxHash64JavaHasher.hash(data, start, length, seed);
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
}
