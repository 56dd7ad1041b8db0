package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.QueryResult;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** These results are far larger than the queue, so a query gets only as far as its reader. */
class QueryProgressTest extends TableFixture {
  private static final int ROWS = 500_000;
  private static final String WIDE = "SELECT n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7";
  private static final String SERIES = " FROM generate_series(1, %d) AS s(n)".formatted(ROWS);

  @AutoClose private final RootAllocator allocator = new RootAllocator();

  @Test
  void aScanOfOneRowGroupKeepsPaceWithItsReader() throws IOException, SQLException {
    write("t.parquet", "SELECT range AS n FROM range(%d)".formatted(ROWS), ", ROW_GROUP_SIZE 1e6");
    try (QueryResult result = start(WIDE + " FROM t")) {
      long rows = 0;
      while (result.next()) {
        rows += result.batch().getRowCount();
        double read = (double) rows / ROWS;
        assertThat(result.progress()).isBetween(read - 0.02, read + 0.25);
      }
      assertThat(result.progress()).isEqualTo(1);
    }
  }

  @Test
  void aSortOrAGroupingLeavesRoomForItsOutput() {
    for (String rest : List.of(" ORDER BY n DESC", " GROUP BY n")) {
      try (QueryResult result = start(WIDE + SERIES + rest)) {
        awaitReady(result);
        assertThat(result.progress()).as(rest).isStrictlyBetween(0.1, 0.8);
        assertThat(progressWhileReading(result)).as(rest).isSorted().endsWith(1.0);
      }
    }
  }

  @Test
  void aRecursionAdvancesWithItsRounds() {
    String sql =
        """
        WITH RECURSIVE r(n, round) AS (
          SELECT n, 1 FROM generate_series(1, 10000) AS s(n)
          UNION ALL SELECT n, round + 1 FROM r WHERE round < 50)
        %s FROM r
        """
            .formatted(WIDE);
    try (QueryResult result = start(sql)) {
      awaitReady(result);
      assertThat(result.progress()).isStrictlyBetween(0.0, 0.7);
      assertThat(progressWhileReading(result))
          .isSorted()
          .anyMatch(progress -> progress > 0.7 && progress < 0.95)
          .endsWith(1.0);
    }
  }

  @Test
  void aQueryIsReadyOnceWhenItPausesEndsOrFails() {
    AtomicInteger calls = new AtomicInteger();
    try (QueryResult paused = start(WIDE + SERIES)) {
      paused.onReady(calls::incrementAndGet);
      awaitReady(paused);
      assertThat(paused.progress()).isLessThan(1);
      var _ = progressWhileReading(paused);
    }
    assertThat(calls).hasValue(1);
    try (QueryResult small = start("SELECT sum(n)" + SERIES)) {
      awaitReady(small);
      assertThat(small.progress()).isEqualTo(1);
    }
    try (QueryResult failing = start("SELECT sum(1 / (n - 5))" + SERIES)) {
      awaitReady(failing);
      assertThat(failing.progress()).isEqualTo(1);
      assertThatThrownBy(failing::next).isInstanceOf(QueryException.class);
    }
  }

  private QueryResult start(String sql) {
    return engine.prepare(sql).execute(allocator);
  }

  private static void awaitReady(QueryResult result) {
    CompletableFuture<Void> ready = new CompletableFuture<>();
    result.onReady(() -> ready.complete(null));
    ready.join();
  }

  private static List<Double> progressWhileReading(QueryResult result) {
    List<Double> readings = new ArrayList<>();
    while (result.next()) {
      readings.add(result.progress());
    }
    readings.add(result.progress());
    return readings;
  }
}
