package dev.narrows.executor.format.text;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects one column of a piece, value by value, in arrays that it reuses. */
public abstract class ColumnBuilder {
  protected final VectorBuffer buffer;
  private int size;

  /** The flags are right for so many rows. The later rows are not NULL. */
  private int flaggedRows;

  protected ColumnBuilder(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  public final int size() {
    return size;
  }

  public void addNull() {
    flags(size + 1)[size] = true;
    size++;
  }

  /** Starts again. The last vector is no longer valid. */
  public void clear() {
    size = 0;
    flaggedRows = 0;
  }

  public abstract FlatVector build();

  /** Adds a row that is not NULL, and gives its place. */
  protected final int addRow() {
    return size++;
  }

  protected final boolean @Nullable [] nulls() {
    return flaggedRows == 0 ? null : flags(size);
  }

  private boolean[] flags(int rows) {
    boolean[] flags = buffer.nulls(rows);
    Arrays.fill(flags, flaggedRows, rows, false);
    flaggedRows = rows;
    return flags;
  }
}
