package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What the header of one of Spark's serialized Bloom filters says. Words of bits follow it, and all
 * numbers have their highest byte first.
 *
 * <p>An item has two Murmur3 hashes, of which the first seeds the second. Its bits are at equal
 * steps from an origin, in 32 bits for version 1 and in 64 for version 2, which also has a seed.
 */
public record BloomLayout(
    int version, int hashCount, int seed, int wordCount, long reciprocalOfBits) {
  /** The most that Spark's settings allow by default is a sixteenth of this. */
  private static final int MOST_WORDS = 1 << 24;

  /** Reads the header at the start of a range. */
  public static BloomLayout of(byte[] data, int start, int length) {
    ByteBuffer header = ByteBuffer.wrap(data, start, length);
    require(length >= Integer.BYTES, "is cut short");
    int version = header.getInt();
    if (version != 1 && version != 2) {
      throw QueryException.unsupported("Version " + version + " of Spark's Bloom filters");
    }
    require(length >= headerBytes(version), "is cut short");
    int hashCount = header.getInt();
    int seed = version == 1 ? 0 : header.getInt();
    int wordCount = header.getInt();
    require(hashCount > 0 && wordCount > 0, "has no bits, or no hashes");
    if (wordCount > MOST_WORDS) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "A Bloom filter is past the limit of 128 MB");
    }
    long reciprocal = Long.divideUnsigned(-1, (long) wordCount * Long.SIZE);
    return new BloomLayout(version, hashCount, seed, wordCount, reciprocal);
  }

  public static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "A Bloom filter " + otherwise);
    }
  }

  public int headerBytes() {
    return headerBytes(version);
  }

  /** The length of the whole filter. */
  public int bytes() {
    return headerBytes() + wordCount * Long.BYTES;
  }

  /** Fills the two arrays with the hashes of integers or of strings. */
  public void hash(FlatVector items, int size, long[] firsts, long[] seconds) {
    Arrays.fill(firsts, 0, size, seed);
    hashAgain(items, firsts, size);
    System.arraycopy(firsts, 0, seconds, 0, size);
    hashAgain(items, seconds, size);
  }

  /** The number of one of an item's bits. Its rounds count from 1. */
  public long bit(long firstHash, long secondHash, int round) {
    long steps = round * secondHash;
    long place = version == 1 ? (int) (firstHash + steps) : firstHash * Integer.MAX_VALUE + steps;
    long positive = place ^ (place >> 63);
    // The reciprocal gives the quotient or one less, which saves a division.
    long bits = (long) wordCount * Long.SIZE;
    long excess = positive - (Math.multiplyHigh(positive, reciprocalOfBits) + 1) * bits;
    return excess + ((excess >> 63) & bits);
  }

  private static void hashAgain(FlatVector items, long[] hashes, int size) {
    if (items instanceof BytesVector strings) {
      HashAlgorithm.MURMUR3.addBytes(strings, hashes, size);
    } else {
      HashAlgorithm.MURMUR3.addLongs(((LongVector) items).values(), hashes, size);
    }
  }

  private static int headerBytes(int version) {
    return (version == 1 ? 3 : 4) * Integer.BYTES;
  }
}
