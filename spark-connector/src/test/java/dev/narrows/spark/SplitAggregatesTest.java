package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.CaseTable;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.differential.ExpressionCase;
import dev.narrows.spark.differential.GroupCheck;
import dev.narrows.spark.differential.Halves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the cases of aggregates in stages mode, where either half reads the other's buffers. */
class SplitAggregatesTest {
  private static final Path QUERIES = Path.of("src/test/resources/queries/aggregates.sql");

  /** The only buffer of an offloaded aggregate that stays in Spark. */
  private static final Pattern REFUSED = Pattern.compile("collect_set\\(c0\\)\\) of \\[binary]");

  /** Spark reruns a task in which the sum behind an average overflows. */
  private static final Pattern RERUN = Pattern.compile("avg\\(c0\\) of \\[decimal\\(38,4\\)]");

  /** Some of these values share a hash, and the order among such is not Spark's. */
  private static final Pattern UNORDERED = Pattern.compile("^collect_set\\(c0\\) of \\[bigint]");

  private final Map<List<Object>, SparkSession> sessions = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> givesSparksValues() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (ExpressionCase test : ExpressionsTest.cases("^aggregate/(?!windows)")) {
      for (Halves halves : Halves.values()) {
        tests.add(
            DynamicTest.dynamicTest(
                halves + " by key: " + test, () -> run(test, halves, /* byKey= */ true)));
        tests.add(
            DynamicTest.dynamicTest(
                halves + " whole: " + test, () -> run(test, halves, /* byKey= */ false)));
      }
    }
    return sample(tests);
  }

  @TestFactory
  Stream<DynamicTest> givesSparksRows() throws IOException {
    List<String> statements =
        List.of(Files.readString(QUERIES).replaceAll("(?m)^--.*$", "").strip().split(";\\s*"));
    List<DynamicTest> tests = new ArrayList<>();
    for (Halves halves : Halves.values()) {
      SparkSession session = session(halves, Map.of());
      session.sql(statements.get(0));
      for (String query : statements.subList(1, statements.size())) {
        if (!query.contains(" OVER ")) {
          tests.add(
              DynamicTest.dynamicTest(
                  halves + ": " + query, () -> compare(session, query, halves)));
        }
      }
    }
    return sample(tests);
  }

  /** The default has no factor in common with the six ways of a case. */
  private static Stream<DynamicTest> sample(List<DynamicTest> tests) {
    Pattern wanted = Pattern.compile(System.getProperty("match", ""));
    int stride = Integer.getInteger("halves.every", wanted.pattern().isEmpty() ? 23 : 1);
    return IntStream.range(0, tests.size())
        .filter(index -> index % stride == 0)
        .mapToObj(tests::get)
        .filter(test -> wanted.matcher(test.getDisplayName()).find());
  }

  private static void compare(SparkSession session, String query, Halves halves) {
    Comparison comparison = Comparison.of(session.sql(query));

    halves.assertPlaced(comparison);
    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
  }

  /** Without a key, the filter leaves the first task no row. */
  private void run(ExpressionCase test, Halves halves, boolean byKey) {
    SparkSession session = session(halves, test.settings());
    String call =
        UNORDERED.matcher(test.toString()).find() ? "sort_array(" + test.sql() + ")" : test.sql();
    String query =
        byKey
            ? "SELECT g, " + call + " FROM t GROUP BY g"
            : "SELECT " + call + " FROM t WHERE id >= 30";
    boolean mayRerun = test.expectation().allowsReruns() || RERUN.matcher(test.toString()).find();
    SparkSession.setActiveSession(session);
    try {
      Random random = new Random(Long.getLong("seed", 0) + test.toString().hashCode());
      new GroupCheck(session, query, comparison -> assertPlaced(test, halves, comparison), mayRerun)
          .run(CaseTable.of(test, session, random).inGroups(random), 0, CaseTable.GROUPS);
    } finally {
      SparkSession.clearActiveSession();
    }
  }

  private static void assertPlaced(ExpressionCase test, Halves halves, Comparison comparison) {
    if (test.expectation() == ExpressionCase.Expectation.REFUSED
        || REFUSED.matcher(test.toString()).find()) {
      assertThat(comparison.reasons()).anyMatch(reason -> reason.startsWith("The buffer of"));
    } else {
      halves.assertPlaced(comparison);
    }
  }

  private SparkSession session(Halves halves, Map<String, String> settings) {
    return sessions.computeIfAbsent(
        List.of(halves, settings),
        unused -> Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK, halves.settings(), settings));
  }
}
