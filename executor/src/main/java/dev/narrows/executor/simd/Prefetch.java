package dev.narrows.executor.simd;

/**
 * Brings scattered values into the cache before a loop with branches reads them. The JDK has no
 * prefetch, but loads that nothing waits for overlap just as well.
 */
public final class Prefetch {
  @SuppressWarnings("unused")
  private static long sink;

  private Prefetch() {}

  /** The slot of each hash in a table whose length is a power of two. */
  public static void slots(long[] table, long[] hashes, int count) {
    int mask = table.length - 1;
    long sum = 0;
    for (int index = 0; index < count; index++) {
      sum += table[(int) hashes[index] & mask];
    }
    keep(sum);
  }

  public static void ints(int[] values, int[] indexes, int count) {
    long sum = 0;
    for (int index = 0; index < count; index++) {
      sum += values[indexes[index]];
    }
    keep(sum);
  }

  /** Some ends, none of which is zero, and the value before each. */
  public static void beforeEnds(int[] values, int[] ends, int[] indexes, int count) {
    long sum = 0;
    for (int index = 0; index < count; index++) {
      sum += values[ends[indexes[index]] - 1];
    }
    keep(sum);
  }

  /** The beginning of each of the given strings, which are followed by 64 bytes of padding. */
  public static void strings(byte[] data, int[] starts, int[] lengths, int[] indexes, int count) {
    long sum = 0;
    for (int index = 0; index < count; index++) {
      int start = starts[indexes[index]];
      sum += data[start] + data[start + 63] + lengths[indexes[index]];
    }
    keep(sum);
  }

  /** Keeps the loads behind a sum from being optimized away, and all but never writes. */
  public static void keep(long sum) {
    if (sum == Long.MIN_VALUE) {
      sink = sum;
    }
  }
}
