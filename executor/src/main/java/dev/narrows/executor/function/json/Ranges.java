package dev.narrows.executor.function.json;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** A growing list of values, as ranges of their documents. */
public final class Ranges {
  private final VectorBuffer buffer;
  private int size;

  public Ranges(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Keeps only the first so many. */
  public void truncate(int count) {
    size = count;
  }

  public void add(int from, int to) {
    buffer.starts(size + 1)[size] = from;
    buffer.lengths(size + 1)[size] = to - from;
    size++;
  }

  int from(int index) {
    return buffer.starts(0)[index];
  }

  int to(int index) {
    return from(index) + buffer.lengths(0)[index];
  }

  public BytesVector in(byte[] data, boolean @Nullable [] nulls) {
    return new BytesVector(data, buffer.starts(size), buffer.lengths(size), nulls);
  }
}
