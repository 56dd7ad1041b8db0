package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.vector.BytesVector;

/** A hash of one value, seeded with the hash of the values before it. */
public sealed interface HashAlgorithm permits Murmur3, XxHash64 {
  /** Its hashes are ints, held with their sign. */
  HashAlgorithm MURMUR3 = new Murmur3();

  HashAlgorithm XXHASH64 = new XxHash64();

  long ofInt(int value, long seed);

  long ofLong(long value, long seed);

  /** The array is padded. */
  long ofBytes(byte[] data, int start, int length, long seed);

  /** Replaces each row's hash with that of its value. */
  void addInts(long[] values, long[] hashes, int size);

  void addLongs(long[] values, long[] hashes, int size);

  /** The hash of a NULL's row stays as it is. */
  void addBytes(BytesVector values, long[] hashes, int size);
}
