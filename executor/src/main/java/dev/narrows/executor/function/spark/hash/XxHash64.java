package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.vector.BytesVector;
import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;

/** XXH64 of a value's bytes, the lowest first. */
final class XxHash64 implements HashAlgorithm {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;

  /** The library has no shortcut for four bytes. */
  @Override
  public long ofInt(int value, long seed) {
    return finish(mixInt(value, seed));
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
      hashes[row] = mixInt(values[row], hashes[row]);
    }
    finishAll(hashes, size);
  }

  @Override
  public void addLongs(long[] values, long[] hashes, int size) {
    for (int row = 0; row < size; row++) {
      hashes[row] = mixLong(values[row], hashes[row]);
    }
    finishAll(hashes, size);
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

  /** C2 vectorizes this and the loop before it, but not the two as one. */
  private static void finishAll(long[] hashes, int size) {
    for (int row = 0; row < size; row++) {
      hashes[row] = finish(hashes[row]);
    }
  }

  private static long mixInt(long value, long seed) {
    long hash = (seed + PRIME_5 + Integer.BYTES) ^ ((value & 0xFFFFFFFFL) * PRIME_1);
    return Long.rotateLeft(hash, 23) * PRIME_2 + PRIME_3;
  }

  private static long mixLong(long value, long seed) {
    long hash = (seed + PRIME_5 + Long.BYTES) ^ (Long.rotateLeft(value * PRIME_2, 31) * PRIME_1);
    return Long.rotateLeft(hash, 27) * PRIME_1 + PRIME_4;
  }

  private static long finish(long hash) {
    long mixed = (hash ^ (hash >>> 33)) * PRIME_2;
    mixed = (mixed ^ (mixed >>> 29)) * PRIME_3;
    return mixed ^ (mixed >>> 32);
  }
}
