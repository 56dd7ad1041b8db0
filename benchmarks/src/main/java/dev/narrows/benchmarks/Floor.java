package dev.narrows.benchmarks;

import static dev.narrows.benchmarks.Contender.DUCKDB_FILES;
import static dev.narrows.benchmarks.Contender.DUCKDB_TABLES;
import static dev.narrows.benchmarks.Contender.NARROWS_CACHED;
import static dev.narrows.benchmarks.Contender.NARROWS_UNCACHED;

import java.util.List;
import java.util.stream.Stream;

/** The least ratio of the peer's time to Narrows' time that we aim for. */
record Floor(Contender narrows, Contender peer, double ratio, Scope scope) {
  enum Scope {
    SUITE,
    EACH_QUERY,
    FIRST_PASS
  }

  static final List<Floor> TPCH =
      Stream.concat(
              ofQuerySuite(5, 2, 1.5).stream(),
              Stream.of(new Floor(NARROWS_CACHED, DUCKDB_FILES, 1, Scope.FIRST_PASS)))
          .toList();
  static final List<Floor> TPCDS = ofQuerySuite(3, 1.5, 1.2);
  static final List<Floor> EVENT_LOG = ofQuerySuite(2.5, 2, 1.2);
  static final List<Floor> SPILL = List.of(forEach(NARROWS_CACHED, DUCKDB_FILES, 1));
  static final List<Floor> PARQUET = List.of(forEach(NARROWS_UNCACHED, DUCKDB_FILES, 1));
  static final List<Floor> TEXT = List.of(forEach(NARROWS_UNCACHED, DUCKDB_FILES, 1 / 1.5));
  static final List<Floor> OPERATIONS = List.of(forEach(NARROWS_CACHED, DUCKDB_TABLES, 1));

  private static List<Floor> ofQuerySuite(double cached, double againstTables, double uncached) {
    return List.of(
        new Floor(NARROWS_CACHED, DUCKDB_FILES, cached, Scope.SUITE),
        new Floor(NARROWS_CACHED, DUCKDB_TABLES, againstTables, Scope.SUITE),
        new Floor(NARROWS_UNCACHED, DUCKDB_FILES, uncached, Scope.SUITE),
        forEach(NARROWS_CACHED, DUCKDB_FILES, 1),
        forEach(NARROWS_UNCACHED, DUCKDB_FILES, 0.7));
  }

  private static Floor forEach(Contender narrows, Contender peer, double ratio) {
    return new Floor(narrows, peer, ratio, Scope.EACH_QUERY);
  }
}
