package dev.narrows.server.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.PlanningThread;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.oracle.Row;
import dev.narrows.server.corpus.random.RandomQuery;
import dev.narrows.server.corpus.random.Tables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random queries give DuckDB's answers in every mode. docs/testing.md lists the properties. */
class RandomQueryTest {
  private static final int QUERIES = Integer.getInteger("random.queries", 20);
  private static final int FIRST_SEED = Integer.getInteger("random.first", 0);

  /** A long run keeps to the two modes that differ most, and takes a third of the time. */
  private static final Set<Mode> MODES =
      QUERIES > 1000 ? EnumSet.of(Mode.DEFAULT, Mode.OPTIMIZER_OFF) : EnumSet.allOf(Mode.class);

  /** A kind of query. One over large tables costs as much as dozens over tiny ones. */
  enum Family {
    TINY,
    LARGE,
    NESTED,
    FRAMES;

    String sql(int seed) {
      return this == FRAMES
          ? new RandomWindow(seed).sql()
          : RandomQuery.sql(Tables.valueOf(name()), seed);
    }

    int count() {
      return switch (this) {
        case TINY -> QUERIES;
        case LARGE -> Math.min(QUERIES, 60 + QUERIES / 400);
        case NESTED -> Math.min(QUERIES, 20 + QUERIES / 1000);
        case FRAMES -> Math.min(QUERIES, 60 + QUERIES / 1000);
      };
    }
  }

  @TempDir static Path folder;

  private final Set<Integer> differences = new ConcurrentSkipListSet<>();
  private final Map<Integer, String> explained = new ConcurrentSkipListMap<>();

  @BeforeAll
  static void writeTables() throws Exception {
    Corpus.writeTables(folder);
  }

  @ParameterizedTest
  @EnumSource
  void agreesWithDuckDb(Family family) throws Exception {
    Assumptions.assumeTrue(
        System.getProperty("random.family", family.name()).equals(family.name()));
    int count = family.count();
    checkInParallel(family, count);

    explained.forEach(
        (seed, reason) -> System.out.printf("%s seed %d: %s%n", family, seed, reason));
    System.out.printf(
        "%s: %d queries, %d differences, and %d on which DuckDB is at fault%n",
        family, count, differences.size(), explained.size());
    assertThat(differences).as("the seeds whose differences are printed above").isEmpty();
    assertThat(explained)
        .as("queries that DuckDB gave no answer to check")
        .hasSizeLessThan(2 + count / 50);
  }

  private void checkInParallel(Family family, int count) throws Exception {
    AtomicInteger seeds = new AtomicInteger(FIRST_SEED);
    Callable<Void> worker =
        () -> {
          // Each has engines of its own, since none may hold memory between two queries.
          try (Engines engines = new Engines(folder, MODES);
              Connection duckDb = DuckDb.inMemory()) {
            DuckDb.execute(duckDb, "SET threads = 1");
            DuckDb.loadTables(duckDb, folder);
            for (int seed = seeds.getAndIncrement();
                seed < FIRST_SEED + count;
                seed = seeds.getAndIncrement()) {
              check(family, seed, engines, duckDb);
            }
          }
          return null;
        };
    int workers = Math.min(count, Runtime.getRuntime().availableProcessors());
    try (ExecutorService threads = Executors.newFixedThreadPool(workers, PlanningThread::new)) {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(workers, worker))) {
        done.get();
      }
    }
  }

  /** Where DuckDB contradicts itself or gives no answer, the modes must still agree. */
  private void check(Family family, int seed, Engines engines, Connection duckDb)
      throws SQLException {
    String sql = family.sql(seed);
    String place =
        "-Drandom.family=%s -Drandom.first=%d -Drandom.queries=1".formatted(family, seed);
    Optional<String> difference;
    try {
      difference = difference(engines, Case.askedOf(duckDb, sql));
      if (difference.isPresent() && agreesWithoutItsOptimizer(sql, engines, duckDb)) {
        explained.put(seed, "DuckDB gives our answer only with its optimizer off");
        return;
      }
    } catch (SQLException rejection) {
      explained.put(seed, rejection.getMessage().lines().findFirst().orElse(""));
      List<Row> ours =
          engines.run(place, Mode.DEFAULT, sql) instanceof Outcome.Success(Answer answer)
              ? answer.rows()
              : List.of();
      difference = difference(engines, new Case(1, sql, "----", ours));
    }
    if (difference.isPresent()) {
      differences.add(seed);
      System.out.println(place + difference.get() + "\n");
    }
  }

  private static Optional<String> difference(Engines engines, Case expected) {
    try {
      engines.check("", expected);
      return Optional.empty();
    } catch (AssertionError difference) {
      return Optional.of(difference.getMessage());
    }
  }

  private static boolean agreesWithoutItsOptimizer(String sql, Engines engines, Connection duckDb)
      throws SQLException {
    DuckDb.execute(duckDb, "PRAGMA disable_optimizer");
    try {
      return difference(engines, Case.askedOf(duckDb, sql)).isEmpty();
    } catch (SQLException _) {
      return false;
    } finally {
      DuckDb.execute(duckDb, "PRAGMA enable_optimizer");
    }
  }
}
