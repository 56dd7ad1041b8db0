package dev.narrows.benchmarks;

import dev.narrows.fixtures.NamedQuery;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Queries, the folder of tables that they read, and the ratios that Narrows must reach.
 *
 * @param largeResults the queries whose answers are too large to keep, and are compared by digest
 */
record Suite(
    String title,
    Path directory,
    List<NamedQuery> queries,
    List<Floor> floors,
    Set<Contender> usualContenders,
    String usualMemory,
    List<NamedQuery> largeResults) {
  static final String AMPLE_MEMORY = "12g";

  /** The least ratio of the peer's time to Narrows' time, for the suite or for each query. */
  record Floor(Contender narrows, Contender peer, double ratio, boolean eachQuery) {
    Floor(Contender narrows, Contender peer, double ratio) {
      this(narrows, peer, ratio, false);
    }
  }

  static final List<Floor> TPCH_FLOORS =
      List.of(
          new Floor(Contender.NARROWS_CACHED, Contender.DUCKDB_FILES, 3),
          new Floor(Contender.NARROWS_CACHED, Contender.DUCKDB_TABLES, 1.25),
          new Floor(Contender.NARROWS_UNCACHED, Contender.DUCKDB_FILES, 1));

  static final List<Floor> TPCDS_FLOORS =
      List.of(
          new Floor(Contender.NARROWS_CACHED, Contender.DUCKDB_FILES, 0.5, true),
          new Floor(Contender.NARROWS_UNCACHED, Contender.DUCKDB_FILES, 0.5, true));

  static final List<Floor> EVENT_LOG_FLOORS =
      List.of(new Floor(Contender.NARROWS_CACHED, Contender.DUCKDB_FILES, 1));

  static final List<Floor> SPILL_FLOORS =
      List.of(new Floor(Contender.NARROWS_CACHED, Contender.DUCKDB_FILES, 1, true));

  static final List<Floor> PARQUET_FLOORS =
      List.of(new Floor(Contender.NARROWS_UNCACHED, Contender.DUCKDB_FILES, 1, true));

  static final List<Floor> TEXT_FLOORS =
      List.of(new Floor(Contender.NARROWS_UNCACHED, Contender.DUCKDB_FILES, 1 / 1.5, true));

  Suite(String title, Path directory, List<NamedQuery> queries, List<Floor> floors) {
    this(
        title,
        directory,
        queries,
        floors,
        EnumSet.of(
            Contender.DUCKDB_FILES,
            Contender.DUCKDB_TABLES,
            Contender.NARROWS_CACHED,
            Contender.NARROWS_UNCACHED),
        AMPLE_MEMORY,
        List.of());
  }

  Optional<Floor> floor(Contender narrows, Contender peer) {
    return floors.stream()
        .filter(floor -> floor.narrows() == narrows && floor.peer() == peer)
        .findFirst();
  }
}
