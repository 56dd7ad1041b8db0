package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a table, and where each of its files keeps them. */
sealed interface TableSchema permits MergedSchema, GivenSchema, LoggedSchema {
  List<Field> fields();

  Partitions partitions();

  /** The field's value in each partition, or null if it is no partition column. */
  @Nullable Vector partitionColumn(int field);

  FileLayout layoutOf(DataFile file);

  /** Fails if a slice's file holds something requested in a type that cannot be read. */
  void requireReadable(List<TableSlice> slices, List<ColumnRequest> requests);
}
