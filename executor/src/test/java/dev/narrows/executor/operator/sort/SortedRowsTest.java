package dev.narrows.executor.operator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.memory.MemoryArbiter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.ValuesSource;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.RowCollector;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Execution;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.WorkerPool;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.spill.Workspaces;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sorts of enough rows to be split and clustered, which the SQL corpus is too small for. */
class SortedRowsTest {
  private static final int ROWS = 300_000;

  private static final Column NUMBER = new Column(0, "number", Type.BIGINT);
  private static final Column TEXT = new Column(1, "text", Type.STRING);
  private static final Column RATIO = new Column(2, "ratio", Type.DOUBLE);
  private static final List<Column> COLUMNS = List.of(NUMBER, TEXT, RATIO);

  private final WorkerPool pool = new WorkerPool(3);
  private final MemoryBudget memory = MemoryBudget.root(1L << 30);
  private final List<Row> rows = randomRows();

  private record Row(Long number, String text, double ratio) {}

  @AfterEach
  void closePool() {
    pool.close();
  }

  @Test
  void sortsByASkewedNumberWithNulls() {
    assertSorts(
        List.of(new SortKey(NUMBER, true, true), new SortKey(RATIO, false, false)),
        Comparator.comparing(Row::number, Comparator.nullsFirst(Comparator.<Long>reverseOrder()))
            .thenComparingDouble(Row::ratio),
        ROWS);
  }

  @Test
  void sortsByStringsWithALongCommonPrefix() {
    assertSorts(
        List.of(new SortKey(TEXT, false, false), new SortKey(RATIO, true, false)),
        Comparator.comparing(Row::text, Comparator.nullsLast(Comparator.<String>naturalOrder()))
            .thenComparing(Row::ratio, Comparator.reverseOrder()),
        ROWS);
  }

  @Test
  void stopsAtALimit() {
    assertSorts(
        List.of(new SortKey(RATIO, false, false)), Comparator.comparingDouble(Row::ratio), 50_001);
  }

  private void assertSorts(List<SortKey> keys, Comparator<Row> order, int limit) {
    RowCollector input = new RowCollector(Column.typesOf(COLUMNS), memory);
    Relation.Values values =
        new Relation.Values(COLUMNS, rows.stream().map(SortedRowsTest::values).toList());
    run(List.of(new Downstream(input).fedBy(() -> new ValuesSource(values))));

    SortedRows sorted = new SortedRows(input.seal(), COLUMNS, keys, limit, memory);
    RowSpool output = new RowSpool(COLUMNS, Workspaces.alone(memory), "the sorted rows");
    run(sorted.split());
    run(List.of(new Downstream(output).fedBy(() -> sorted), output.seal()));

    assertThat(output.rowCount()).isEqualTo(limit);
    Iterator<Row> expected = rows.stream().sorted(order).iterator();
    for (int number = 0; number < output.morselCount(); number++) {
      Page page = output.newLoader(memory).apply(number);
      for (int row = 0; row < page.size(); row++) {
        Vector[] columns = page.columns();
        assertThat(List.of(columns[0].get(row), columns[1].get(row), columns[2].get(row)))
            .isEqualTo(values(expected.next()));
      }
    }
  }

  private void run(List<Stage> stages) {
    new Execution(
            pool,
            new MemoryArbiter(memory, 1, false).enqueue(() -> false),
            Batch.MAX_ROWS,
            () -> Meter.OFF)
        .start(stages)
        .join();
  }

  private static List<Row> randomRows() {
    SplittableRandom random = new SplittableRandom(1);
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      long number = random.nextInt(3) == 0 ? random.nextLong() : 42;
      String text = "https://example.org/" + "a".repeat(random.nextInt(12)) + random.nextInt(5000);
      rows.add(
          new Row(
              random.nextInt(20) == 0 ? null : number,
              random.nextInt(20) == 0 ? null : text,
              random.nextDouble(-1, 1)));
    }
    return rows;
  }

  private static List<Value> values(Row row) {
    return List.of(
        row.number() == null ? Value.NULL : new Value.OfLong(row.number()),
        row.text() == null ? Value.NULL : Value.of(row.text()),
        new Value.OfDouble(row.ratio()));
  }
}
