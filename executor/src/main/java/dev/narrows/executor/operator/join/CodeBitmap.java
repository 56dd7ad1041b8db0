package dev.narrows.executor.operator.join;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.BitTests;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Dense codes as one bit each. A code's slot is its rank, for which each word has a running count.
 */
final class CodeBitmap implements CodeSlots, CodeSet {
  private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

  /** A bitmap of up to this many bits is cheap to clear and stays in the cache, however sparse. */
  private static final long SMALL_BITS = 1 << 22;

  private static final long MAX_BITS = 1L << 30;

  /** At this sparsity a bitmap is as large as sixteen slots of a hash table for each code. */
  private static final int MAX_BITS_PER_CODE = 1024;

  /** Searching more words than this for a set bit costs more than it may save. */
  private static final int MAX_SEARCHED_WORDS = 4096;

  private final Bounds bounds;
  private final MemoryBudget memory;

  /** The bit after the last code's is never set, and stands for all codes out of bounds. */
  private final long[] words;

  private int[] ranks = {};
  private int count;

  CodeBitmap(Bounds bounds, MemoryBudget memory) {
    this.bounds = bounds;
    this.memory = memory;
    words = memory.newLongs(Math.max((int) (bounds.width() >>> 6) + 1, BitTests.REGISTER_WORDS));
  }

  static boolean suits(Bounds bounds, long codeCount, MemoryBudget memory) {
    int bitsPerCode = isSmall(bounds, memory) ? MAX_BITS_PER_CODE : MAX_BITS_PER_CODE / 4;
    return bounds.width() <= Math.clamp(codeCount * bitsPerCode, SMALL_BITS, MAX_BITS);
  }

  /**
   * Whether the bits take at most a 32nd of the limit. If not, they must be no larger than a hash
   * table.
   */
  static boolean isSmall(Bounds bounds, MemoryBudget memory) {
    return bounds.width() / Byte.SIZE <= memory.limit() / 32;
  }

  static long bytes(Bounds bounds) {
    return bounds.width() / Long.SIZE * (Long.BYTES + Integer.BYTES);
  }

  @Override
  public void add(long[] codes, int size) {
    long base = bounds.minimum();
    int word = 0;
    long bits = 0;
    for (int row = 0; row < size; row++) {
      int offset = (int) (codes[row] - base);
      // Neighbouring codes are gathered first, since an atomic write is the costly part.
      if (offset >>> 6 != word) {
        set(word, bits);
        word = offset >>> 6;
        bits = 0;
      }
      bits |= 1L << offset;
    }
    set(word, bits);
  }

  @Override
  public void seal() {
    ranks = memory.newInts(words.length);
    int rank = 0;
    for (int word = 0; word < words.length; word++) {
      ranks[word] = rank;
      rank += Long.bitCount(words[word]);
    }
    count = rank;
  }

  @Override
  public long distinctCount() {
    return count;
  }

  @Override
  public int slotCount() {
    return count;
  }

  @Override
  public boolean mayOverlap(Bounds other) {
    Bounds common = bounds.intersection(other);
    if (common.isEmpty()) {
      return false;
    }
    int first = (int) ((common.minimum() - bounds.minimum()) >>> 6);
    int last = (int) ((common.maximum() - bounds.minimum()) >>> 6);
    for (int word = first; word <= last; word++) {
      if (words[word] != 0 || word - first > MAX_SEARCHED_WORDS) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int select(long[] codes, int size, int[] rows) {
    Narrowing.offsets(codes, size, bounds.minimum(), (int) bounds.width(), rows);
    return BitTests.select(words, rows, size);
  }

  @Override
  public int find(LongVector codes, int size, int[] rows, int[] slots) {
    int found = select(codes, size, rows);
    rank(words, ranks, bounds.minimum(), codes.values(), rows, found, slots);
    return found;
  }

  private void set(int word, long bits) {
    if ((bits & ~words[word]) != 0) {
      long _ = (long) WORDS.getAndBitwiseOr(words, word, bits);
    }
  }

  private static void rank(
      long[] words, int[] ranks, long base, long[] codes, int[] rows, int size, int[] slots) {
    for (int index = 0; index < size; index++) {
      int offset = (int) (codes[rows[index]] - base);
      int word = offset >>> 6;
      slots[index] = ranks[word] + Long.bitCount(words[word] & ~(-1L << offset));
    }
  }
}
