package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that Spark gives a table: those to look for in its files, and its partitions'. */
final class GivenSchema implements TableSchema {
  private static final int MISSING = -1;

  private final SparkRules rules;
  private final int dataFieldCount;
  private final List<Field> fields;
  private final Partitions partitions;
  private final Map<Integer, Vector> partitionColumns = new HashMap<>();
  private final List<FileLayout> layouts = new ArrayList<>();
  private final Map<DataFile, FileLayout> layoutsByFile = new HashMap<>();

  /** The fields that all files have been found fit to give. */
  private final Set<Integer> readable = ConcurrentHashMap.newKeySet();

  GivenSchema(SparkFiles table, List<DataFile> files, MemoryBudget memory) {
    rules = table.rules();
    dataFieldCount = table.dataFields().size();
    fields = Stream.concat(table.dataFields().stream(), table.partitionFields().stream()).toList();
    partitions =
        new Partitions(
            table.partitionFields(),
            table.folders().stream().map(SparkFiles.Folder::partitionValues).toList(),
            table.splits().stream().mapToInt(SparkFiles.Split::folder).toArray(),
            memory);
    for (int field = dataFieldCount; field < fields.size(); field++) {
      partitionColumns.put(field, partitions.column(field - dataFieldCount));
    }
    Map<Object, FileLayout> byShape = new HashMap<>();
    for (DataFile file : files) {
      layoutsByFile.put(file, byShape.computeIfAbsent(file.contents().shape(), _ -> layOut(file)));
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
    return Objects.requireNonNull(layoutsByFile.get(file));
  }

  /** Spark may decode more than we do, so all files and the whole of each column are judged. */
  @Override
  public void requireReadable(List<TableSlice> slices, List<ColumnRequest> requests) {
    for (ColumnRequest request : requests) {
      int field = request.path().field();
      if (!readable.contains(field)) {
        layouts.forEach(layout -> requireReadable(layout, field));
        readable.add(field);
      }
    }
  }

  private void requireReadable(FileLayout layout, int field) {
    Field wanted = fields.get(field);
    ColumnRequest whole = new ColumnRequest(FieldPath.of(field), wanted.type());
    if (!layout.stores(whole)) {
      return;
    }
    FileContents contents = layout.example().contents();
    String key = rules.keyOf(wanted.name());
    if (contents.fields().stream().filter(own -> rules.keyOf(own.name()).equals(key)).count() > 1) {
      throw mismatch(layout, "it has several columns that match " + wanted.name());
    }
    if (!contents.suits(layout.inFile(whole))) {
      throw mismatch(
          layout,
          "it has %s as %s, which is left to Spark to read as %s"
              .formatted(wanted.name(), layout.typeAt(whole.path()), wanted.type()));
    }
  }

  private static QueryException mismatch(FileLayout layout, String reason) {
    return layout.example().named(new QueryException(ErrorCode.SCHEMA_MISMATCH, reason));
  }

  private FileLayout layOut(DataFile example) {
    List<Field> stored = example.contents().fields();
    Map<String, Integer> places = new HashMap<>();
    for (int place = 0; place < stored.size(); place++) {
      places.put(rules.keyOf(stored.get(place).name()), place);
    }
    int[] fileFields = new int[fields.size()];
    Arrays.fill(fileFields, MISSING);
    for (int field = 0; field < dataFieldCount; field++) {
      fileFields[field] = places.getOrDefault(rules.keyOf(fields.get(field).name()), MISSING);
    }
    FileLayout layout = new FileLayout(example, fileFields, partitionColumns);
    layouts.add(layout);
    return layout;
  }
}
