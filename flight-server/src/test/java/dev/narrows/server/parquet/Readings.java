package dev.narrows.server.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.fixtures.oracle.Row;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;

/** Runs a query with the cache off, then while the cache fills, and then from the cache. */
final class Readings implements AutoCloseable {
  private final SqlEngine uncached;
  private final SqlEngine cached;

  Readings(Path tables) {
    EngineSettings settings = EngineSettings.forMemory(1L << 30).withThreads(3);
    uncached = new SqlEngine(tables, settings.withCacheBytes(0));
    cached = new SqlEngine(tables, settings);
  }

  /** The rows are in file order, and even doubles and the scales of decimals are the same. */
  void check(String sql, List<Row> expected) {
    Statement plan = new Statement.Substrait(cached.plan(new Statement.Sql(sql)));
    check(sql + " with the cache off", read(uncached.prepare(plan)), expected);
    check(sql + " into the cache", read(cached.prepare(plan)), expected);
    check(sql + " from the cache", read(cached.prepare(plan)), expected);
  }

  @Override
  public void close() {
    try (uncached;
        cached) {
      assertThat(uncached.engine().reservedBytes()).isZero();
      assertThat(cached.engine().reservedBytes()).isZero();
    }
  }

  /** Names the first difference, where AssertJ would print whole tables. */
  private static void check(String reading, List<Row> actual, List<Row> expected) {
    assertThat(actual.size()).as("the rows of %s", reading).isEqualTo(expected.size());
    for (int row = 0; row < actual.size(); row++) {
      if (!actual.get(row).equals(expected.get(row))) {
        assertThat(actual.get(row).values())
            .as("row %d of %s", row, reading)
            .containsExactlyElementsOf(expected.get(row).values());
      }
    }
  }

  private static List<Row> read(PreparedQuery query) {
    try (var allocator = new RootAllocator();
        QueryResult result = query.execute(allocator)) {
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        rows.addAll(Row.allOf(result.batch()));
      }
      return rows;
    }
  }
}
