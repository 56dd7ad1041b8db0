package dev.narrows.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.oracle.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB stands in for Narrows here, on a table that differs where the test wants a fault. */
class SuiteRunTest {
  private static final NamedQuery COUNT = new NamedQuery("count", "SELECT count(*) FROM t");
  private static final NamedQuery SORT = new NamedQuery("sort", "SELECT n FROM t ORDER BY n");
  private static final NamedQuery LABEL = new NamedQuery("label", "SELECT min(label) FROM t");
  private static final String TABLE = "SELECT range AS n, 'é' || n AS label FROM range(70000)";

  @TempDir Path directory;

  @Test
  void checksTheFirstAndLastPasses() throws Exception {
    Measurements measurements = runAgainst(TABLE);
    assertThat(measurements.faults()).isEmpty();
    assertThat(measurements.answersAgreed()).isEqualTo(6);
    assertThat(measurements.times(Contender.NARROWS_CACHED, SORT).passes()).hasSize(3);
  }

  @Test
  void reportsFailuresAndWrongAnswersAndGoesOn() throws Exception {
    Measurements measurements = runAgainst("SELECT range + range // 69999 AS n FROM range(70000)");
    assertThat(measurements.faults())
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("label (Narrows, cache on): failed"),
            fault -> assertThat(fault).endsWith("row 70000 should be [69999], but is [70000]"));
    assertThat(measurements.answersAgreed()).isEqualTo(2);
    assertThat(new Report(suite(), measurements).markdown()).contains("5.00x, NOT MET");
  }

  @Test
  void checksEachDialectAgainstItsOwnReference() throws Exception {
    String sparksTable = TABLE + " WHERE range > 0";
    try (var allocator = new RootAllocator();
        var run = new SuiteRun(suite(), 1, allocator)) {
      measure(run, Contender.DUCKDB_FILES, TABLE, allocator);
      measure(run, Contender.SPARK, sparksTable, allocator);
      measure(run, Contender.SPARK_CACHED, sparksTable, allocator);
      measure(run, Contender.NARROWS_CACHED, TABLE, allocator);
      assertThat(run.measurements().faults()).isEmpty();
      assertThat(run.measurements().answersAgreed()).isEqualTo(6);

      measure(run, Contender.SPARK_UNCACHED, TABLE, allocator);
      assertThat(run.measurements().faults()).hasSize(3);
    }
  }

  @Test
  void theSuiteRatioIsTheLesserOfTotalsAndGeometricMean() {
    assertThat(Ratios.of(new double[] {900, 1}, new double[] {100, 1}).suite())
        .isCloseTo(3, within(1e-9));
    assertThat(Ratios.of(new double[] {100, 10}, new double[] {99, 1}).suite()).isEqualTo(1.1);
  }

  private Suite suite() {
    return new Suite("Test", directory, List.of(LABEL, SORT, COUNT), Floor.TPCH);
  }

  private Measurements runAgainst(String table) throws Exception {
    try (var allocator = new RootAllocator();
        var run = new SuiteRun(suite(), 3, allocator)) {
      measure(run, Contender.DUCKDB_FILES, TABLE, allocator);
      measure(run, Contender.NARROWS_CACHED, table, allocator);
      return run.measurements();
    }
  }

  private void measure(SuiteRun run, Contender contender, String table, BufferAllocator allocator)
      throws Exception {
    try (Client client = client(table, allocator)) {
      run.measure(contender, client);
    }
  }

  private Client client(String table, BufferAllocator allocator) throws Exception {
    try (Connection duckDb = DuckDb.inMemory()) {
      DuckDb.execute(
          duckDb,
          "COPY (%s) TO %s".formatted(table, DuckDb.literal(directory.resolve("t.parquet"))));
    }
    var limits = new Limits(1, 256, Duration.ofMinutes(1));
    return new DuckDbClient(limits, directory, allocator).onLoadedTables(directory);
  }
}
