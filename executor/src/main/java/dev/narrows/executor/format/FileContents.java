package dev.narrows.executor.format;

import com.google.common.collect.Range;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import java.util.List;

/** What a file holds. It keeps no file open, and any thread may use it. */
public interface FileContents {
  List<Field> fields();

  /** The file's rows, in order. */
  List<Slice> slices();

  /** The byte that decides which range of the file a slice belongs to: its row group's middle. */
  long position(int slice);

  /** A value that is equal for two files only if they have the same fields and suit alike. */
  Object shape();

  /** Whether the file's types can be read as those requested. A column of NULLs suits any. */
  boolean suits(ColumnRequest request);

  ColumnSummary summary(int slice, ColumnRequest request);

  Footprint footprint(int slice, ColumnRequest request);

  /** Where the column's bytes lie in the file, for the whole row group that has the slice. */
  List<Range<Long>> extents(int slice, ColumnRequest request);

  /**
   * For one worker, which will read some of these columns of each slice that it takes. What its
   * readers share stays reserved until the budget is closed.
   */
  ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget memory);

  /** Whether the slice is cheap enough to read just for the optimizer's sample. */
  default boolean isSampled(int slice) {
    return true;
  }
}
