package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.delta.DeltaColumns;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Vector;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that its log gives a Delta table. Each of its files shows them all. */
final class LoggedSchema implements TableSchema {
  private final List<Field> fields;
  private final Partitions partitions;
  private final Map<Integer, Vector> partitionColumns = new HashMap<>();
  private final int[] fileFields;

  LoggedSchema(DeltaColumns columns, List<FoundFile> files, MemoryBudget memory) {
    fields = columns.logical().fields();
    Map<List<Value>, Integer> rows = new LinkedHashMap<>();
    int[] numbers = new int[files.size()];
    for (int file = 0; file < numbers.length; file++) {
      List<Value> values = Objects.requireNonNull(files.get(file).logged()).partitionValues();
      numbers[file] = rows.computeIfAbsent(values, _ -> rows.size());
    }
    partitions =
        new Partitions(
            columns.partitioned().stream().map(fields::get).toList(),
            List.copyOf(rows.keySet()),
            numbers,
            memory);
    fileFields = IntStream.range(0, fields.size()).toArray();
    for (int field : columns.partitioned()) {
      partitionColumns.put(field, partitions.column(partitionColumns.size()));
      fileFields[field] = -1;
    }
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public Partitions partitions() {
    return partitions;
  }

  @Override
  public @Nullable Vector partitionColumn(int field) {
    return partitionColumns.get(field);
  }

  @Override
  public FileLayout layoutOf(DataFile file) {
    return new FileLayout(file, fileFields, partitionColumns);
  }

  /** A file that has a column in another type than the log's fails when it is read. */
  @Override
  public void requireReadable(List<TableSlice> slices, List<ColumnRequest> requests) {}
}
