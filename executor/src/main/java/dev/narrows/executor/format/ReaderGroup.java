package dev.narrows.executor.format;

import dev.narrows.executor.memory.MemoryBudget;

/** Makes one worker's readers of a file. Where rows are stored whole, they share one pass. */
public interface ReaderGroup extends AutoCloseable {
  /**
   * The reader of one of the group's columns. It fails with {@code SCHEMA_MISMATCH} unless the file
   * suits the request. Its buffers stay reserved until the budget is closed.
   */
  ColumnReader newReader(ColumnRequest request, MemoryBudget memory);

  @Override
  default void close() {}
}
