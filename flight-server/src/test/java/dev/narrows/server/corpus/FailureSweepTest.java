package dev.narrows.server.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.narrows.executor.error.Tripwire;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes the Nth reservation fail, or the Nth disk operation, or cancels at the Nth batch. The query
 * gives its right answer or the error for that, leaks nothing, and harms no later run.
 */
class FailureSweepTest {
  /** One case in this many is swept. */
  private static final int STRIDE = Integer.getInteger("sweep.stride", 160);

  /** Each N is tried up to this many. Beyond that, as many are spread over the query. */
  private static final int MOST_POINTS = Integer.getInteger("sweep.points", 12);

  private static final Map<Tripwire, Set<String>> CLEAN_ERRORS =
      Map.of(
          Tripwire.RESERVATION, Set.of("OUT_OF_MEMORY"),
          Tripwire.DISK_OPERATION, Set.of("UNREADABLE_FILE", "SPILL_FAILED"),
          Tripwire.BATCH, Set.of("CANCELLED"));

  @TempDir static Path tables;
  private static Engines engines;
  private static final AtomicLong RUNS = new AtomicLong();
  private static final AtomicLong FAILED_RUNS = new AtomicLong();

  @BeforeAll
  static void start() throws IOException, SQLException {
    Corpus.writeTables(tables);
    engines = new Engines(tables, Set.of(Mode.SPILLING));
  }

  @AfterAll
  static void stop() {
    engines.close();
    System.out.printf(
        "Swept %,d runs, of which %,d failed cleanly%n", RUNS.get(), FAILED_RUNS.get());
    assertThat(FAILED_RUNS.get()).isGreaterThan(RUNS.get() / 2);
  }

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    int number = 0;
    for (Path file : Corpus.files()) {
      for (Case written : Corpus.cases(file)) {
        String place = Corpus.name(file) + ":" + written.line();
        if (number++ % STRIDE == 0) {
          tests.add(dynamicTest(place, () -> sweep(place, written.forNarrows())));
        }
      }
    }
    return tests.stream();
  }

  private static void sweep(String place, Case expected) {
    SplittableRandom random = new SplittableRandom(place.hashCode());
    for (Tripwire wire : Tripwire.values()) {
      // The first reading of a table's footers and samples is swept too, so the count comes second.
      run(place, expected, wire, 1 + random.nextInt(20));
      long points = run(place, expected, wire, 0);
      double step = Math.max(1, (double) points / MOST_POINTS);
      for (double point = 1 + random.nextDouble(step); point < points + 1; point += step) {
        run(place, expected, wire, (long) point);
      }
    }
    engines.check(place, expected);
  }

  /** Gives the number of times that the wire was passed. At zero it never trips. */
  private static long run(String place, Case expected, Tripwire wire, long point) {
    AtomicLong passes = new AtomicLong();
    wire.set(() -> passes.incrementAndGet() == point);
    Outcome outcome;
    try {
      outcome = engines.run(place, Mode.SPILLING, expected.sql());
    } finally {
      wire.set(null);
    }
    RUNS.incrementAndGet();
    if (point > 0
        && outcome instanceof Outcome.Failure failure
        && CLEAN_ERRORS.get(wire).contains(failure.code())) {
      FAILED_RUNS.incrementAndGet();
    } else {
      assertThat(expected.difference(outcome))
          .as("%s, with %s %s failing", place, wire, point)
          .isEmpty();
    }
    return passes.get();
  }
}
