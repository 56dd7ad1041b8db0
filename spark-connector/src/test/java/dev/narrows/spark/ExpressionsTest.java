package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.narrows.spark.differential.CaseFiles;
import dev.narrows.spark.differential.CaseTable;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.differential.ExpressionCase;
import dev.narrows.spark.differential.GroupCheck;
import dev.narrows.spark.differential.ScalarCheck;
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
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the files of {@code expressions} over seeded edge values, with Spark as the reference. */
class ExpressionsTest {
  private static final Path CASES = Path.of("src/test/resources/expressions");

  private final Map<Map<String, String>, SparkSession> sessions = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> givesSparksValues() throws IOException {
    String files = System.getProperty("expressions", "");
    Pattern wanted = Pattern.compile(System.getProperty("match", ""));
    List<DynamicTest> tests = new ArrayList<>();
    for (ExpressionCase test : cases(files)) {
      if (wanted.matcher(test.toString()).find()) {
        tests.add(DynamicTest.dynamicTest(test.toString(), () -> run(test)));
      }
    }
    boolean chosen = !files.isEmpty() || !wanted.pattern().isEmpty();
    int stride = Integer.getInteger("expressions.every", chosen ? 1 : 3);
    return IntStream.range(0, tests.size())
        .filter(index -> index % stride == 0)
        .mapToObj(tests::get);
  }

  /** Those of the files in whose path the pattern is found. */
  static List<ExpressionCase> cases(String files) throws IOException {
    List<ExpressionCase> cases = new ArrayList<>();
    for (Path file : CaseFiles.in(CASES, files)) {
      cases.addAll(ExpressionCase.parse(Files.readString(file)));
    }
    return cases;
  }

  void run(ExpressionCase test) {
    SparkSession session =
        sessions.computeIfAbsent(
            test.settings(),
            settings ->
                Sessions.with(
                    Sessions.NO_FOLDING,
                    Sessions.QUICK,
                    Map.of(
                        "spark.sql.shuffle.partitions",
                        "1",
                        "spark.sql.leafNodeDefaultParallelism",
                        "1",
                        "spark.sql.adaptive.enabled",
                        "false"),
                    settings));
    SparkSession.setActiveSession(session);
    try {
      Random random = new Random(Long.getLong("seed", 0) + test.toString().hashCode());
      CaseTable table = CaseTable.of(test, session, random);
      String call = test.sql();
      boolean isWindow = call.contains(" OVER ");
      LogicalPlan plan = isWindow ? null : scalarPlan(session, table, call);
      if (plan != null) {
        new ScalarCheck(test.expectation(), random).run(plan, table);
      } else {
        String query =
            isWindow
                ? "SELECT id, " + call + " FROM t"
                : "SELECT g, " + call + " FROM t GROUP BY g";
        boolean mayRerun = test.expectation().allowsReruns();
        new GroupCheck(session, query, comparison -> assertPlaced(test, comparison), mayRerun)
            .run(table.inGroups(random), 0, CaseTable.GROUPS);
      }
    } finally {
      SparkSession.clearActiveSession();
    }
  }

  /** Null if the expression is an aggregate. */
  private static LogicalPlan scalarPlan(SparkSession session, CaseTable table, String expression) {
    QueryExecution query =
        Dataset.ofRows(session, table.relation()).selectExpr(expression).queryExecution();
    return query.analyzed().exists(Aggregate.class::isInstance) ? null : query.optimizedPlan();
  }

  private static void assertPlaced(ExpressionCase test, Comparison comparison) {
    assumeFalse(
        test.expectation() == ExpressionCase.Expectation.UNKNOWN && !comparison.isOffloadedWhole(),
        () -> comparison.reasons().toString());
    assertThat(comparison.isOffloadedWhole())
        .as("Offloaded, despite %s", comparison.reasons())
        .isEqualTo(test.expectation() != ExpressionCase.Expectation.REFUSED);
  }
}
