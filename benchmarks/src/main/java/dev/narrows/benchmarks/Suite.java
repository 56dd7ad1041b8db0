package dev.narrows.benchmarks;

import dev.narrows.fixtures.NamedQuery;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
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

  /** This suite, which only these two run unless others are asked for. */
  Suite between(Contender peer, Contender narrows) {
    return new Suite(
        title, directory, queries, floors, Set.of(peer, narrows), usualMemory, largeResults);
  }

  List<Floor> floors(Contender narrows, Contender peer) {
    return floors.stream()
        .filter(floor -> floor.narrows() == narrows && floor.peer() == peer)
        .toList();
  }
}
