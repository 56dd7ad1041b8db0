package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Whether one of Spark's Bloom filters may hold a long. The filter is part of the function and no
 * argument, so that its megabytes are read once, shared by all workers, and never printed.
 */
public final class BloomProbe implements BoundFunction {
  public static final String NAME = "spark_might_contain";

  private final BloomLayout layout;
  private final long[] words;
  private final int hashCode;

  public BloomProbe(byte[] filter) {
    layout = BloomLayout.of(filter, 0, filter.length);
    BloomLayout.require(filter.length >= layout.bytes(), "is cut short");
    words = new long[layout.wordCount()];
    ByteBuffer.wrap(filter).position(layout.headerBytes()).asLongBuffer().get(words);
    hashCode = Arrays.hashCode(filter);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Type> argumentTypes() {
    return List.of(Type.BIGINT);
  }

  @Override
  public Type resultType() {
    return Type.BOOLEAN;
  }

  @Override
  public boolean canFail() {
    return false;
  }

  @Override
  public boolean isVolatile() {
    return false;
  }

  @Override
  public boolean propagatesNulls() {
    return true;
  }

  @Override
  public Kernel newKernel(List<Optional<Value>> literals, MemoryBudget memory) {
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> test(arguments[0], size, buffer);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BloomProbe probe
        && layout.equals(probe.layout)
        && Arrays.equals(words, probe.words);
  }

  @Override
  public int hashCode() {
    return hashCode;
  }

  @Override
  public String toString() {
    return NAME;
  }

  /** Each round tests one bit of the rows that are left, without a branch, so misses overlap. */
  private LongVector test(FlatVector items, int size, VectorBuffer buffer) {
    long[] firsts = buffer.child(0).longs(size);
    long[] seconds = buffer.child(0).highs(size);
    layout.hash(items, size, firsts, seconds);
    long[] found = buffer.longs(size);
    int[] rows = buffer.codes(size);
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    int count = size;
    for (int round = 1; round <= layout.hashCount() && count > 0; round++) {
      mark(round, firsts, seconds, rows, count, found);
      count = keepFound(found, rows, count);
    }
    return new LongVector(found, items.nulls(), 0, 1);
  }

  private void mark(int round, long[] firsts, long[] seconds, int[] rows, int count, long[] found) {
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      long bit = layout.bit(firsts[row], seconds[row], round);
      found[row] = (words[(int) (bit >>> 6)] >>> bit) & 1;
    }
  }

  private static int keepFound(long[] found, int[] rows, int count) {
    int kept = 0;
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      rows[kept] = row;
      kept += (int) found[row];
    }
    return kept;
  }
}
