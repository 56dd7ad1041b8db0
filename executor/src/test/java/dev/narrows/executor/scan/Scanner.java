package dev.narrows.executor.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A data directory with its budget and cache. Closing it checks that no memory is left reserved.
 */
final class Scanner implements AutoCloseable {
  static final long LARGE_CACHE = 1 << 30;

  final MemoryBudget memory;
  final ColumnCache cache;
  final FileCatalog directory;

  Scanner(Path path, long cacheBytes) {
    this(path, cacheBytes, 2L << 30);
  }

  Scanner(Path path, long cacheBytes, long memoryBytes) {
    this(DataSources.of(path), cacheBytes, memoryBytes);
  }

  Scanner(DataSources sources, long cacheBytes, long memoryBytes) {
    memory = MemoryBudget.root(memoryBytes);
    cache = new ColumnCache(memory, cacheBytes);
    directory = new FileCatalog(sources, cache, memory, _ -> {});
  }

  static List<Column> columns(Table table) {
    List<Field> fields = table.fields();
    return IntStream.range(0, fields.size())
        .mapToObj(index -> new Column(index, fields.get(index).name(), fields.get(index).type()))
        .toList();
  }

  static Column column(Table table, String name) {
    return columns(table).stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static TableScan scan(
      Table table, Expression filter, List<Column> output, ColumnFilter... runtime) {
    Map<Column, FieldPath> fields =
        Stream.concat(output.stream(), filter.columns().stream())
            .distinct()
            .collect(Collectors.toMap(column -> column, column -> FieldPath.of(column.id())));
    return new TableScan(new Relation.Scan(table, fields, filter, output), List.of(runtime));
  }

  List<List<Value>> readAll(String name) {
    return readAll(directory.table(name));
  }

  List<List<Value>> readAll(Table table) {
    return rows(
        scan(table, Expression.Literal.TRUE, columns(table)),
        table.fields().size(),
        Batch.MAX_ROWS);
  }

  /** One column: what the path leads to, as the type. */
  List<List<Value>> read(String name, FieldPath path, Type type) {
    Column column = new Column(0, "wanted", type);
    Relation.Scan scan =
        new Relation.Scan(
            directory.table(name), Map.of(column, path), Expression.Literal.TRUE, List.of(column));
    return rows(new TableScan(scan, List.of()), 1, Batch.MAX_ROWS);
  }

  List<List<Value>> rows(TableScan scan, int width, int batchRows) {
    List<List<Value>> rows = new ArrayList<>();
    forEachBatch(
        scan,
        batchRows,
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            List<Value> values = new ArrayList<>(width);
            for (int channel = 0; channel < width; channel++) {
              values.add(checkedValue(batch.column(channel), row));
            }
            rows.add(values);
          }
        });
    return rows;
  }

  void forEachBatch(TableScan scan, int batchRows, Consumer<Batch> action) {
    try (MemoryBudget query = memory.child("a test");
        Source.Reader reader = scan.newReader(new Worker(query, batchRows))) {
      for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
        reader.open(morsel);
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          if (batch.size() < 1 || batch.size() > batchRows) {
            throw new AssertionError("A batch has " + batch.size() + " rows");
          }
          action.accept(batch);
        }
      }
    }
  }

  /** Names the first difference, where AssertJ would print whole tables. */
  static void assertSameRows(List<List<Value>> actual, List<List<Value>> expected) {
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      if (!actual.get(row).equals(expected.get(row))) {
        assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row));
      }
    }
    assertThat(actual.size()).isEqualTo(expected.size());
  }

  static void assertFails(Runnable action, ErrorCode code, String... words) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(QueryException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContainingAll(words);
  }

  @Override
  public void close() {
    assertThat(memory.reserved()).isEqualTo(cache.usedBytes() + directory.usedBytes());
    cache.reclaim(Long.MAX_VALUE);
    assertThat(memory.reserved()).as("pinned bytes").isEqualTo(directory.usedBytes());
    cache.close();
  }

  private static Value checkedValue(Vector vector, int row) {
    if (vector instanceof LongVector longs && !longs.isNull(row)) {
      long value = longs.values()[row];
      if (value < longs.minimum() || value > longs.maximum()) {
        throw new AssertionError(value + " is outside its vector's bounds");
      }
    }
    return vector.get(row);
  }
}
