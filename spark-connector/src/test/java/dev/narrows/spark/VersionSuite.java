package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.differential.ExpressionCase;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.translator.version.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.resource.ResourceProfile$;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * What {@code spark-versions} runs on each Spark. The cases are written for 4.1.4, so another Spark
 * may reject one, or Narrows may leave it to that Spark. No answer may differ.
 */
class VersionSuite {
  private static final Path QUERIES = Path.of("src/test/resources/queries/versions.sql");
  private static final double LEAST_SHARE_COMPARED = 0.8;

  private final ExpressionsTest expressions = new ExpressionsTest();
  private int compared;

  @Test
  void theJarServesThisSpark() {
    assertThat(ServedVersions.mismatch()).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> givesSparksValuesWhereVersionsDiffer() throws IOException {
    return ExpressionsTest.cases("^versions").stream()
        .map(test -> dynamicTest(test.toString(), () -> compare(test)));
  }

  @TestFactory
  Stream<DynamicTest> givesSparksValuesInASample() throws IOException {
    List<ExpressionCase> all = ExpressionsTest.cases(System.getProperty("expressions", "/"));
    List<DynamicTest> tests = new ArrayList<>();
    for (int index = 0; index < all.size(); index += Integer.getInteger("versions.every", 25)) {
      ExpressionCase test = all.get(index);
      tests.add(dynamicTest(test.toString(), () -> compare(test)));
    }
    int least = (int) (tests.size() * LEAST_SHARE_COMPARED);
    tests.add(dynamicTest("most are offloaded", () -> assertThat(compared).isGreaterThan(least)));
    return tests.stream();
  }

  @TestFactory
  Stream<DynamicTest> givesSparksRowsInEachMode() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String statements = Files.readString(QUERIES).replaceAll("(?m)^--.*$", "").strip();
    for (String sql : Pattern.compile(";").splitAsStream(statements).toList()) {
      if (sql.strip().startsWith("CREATE")) {
        Sessions.with(Sessions.QUICK).sql(sql);
      } else {
        for (String mode : List.of("single", "stages")) {
          tests.add(dynamicTest(mode + ": " + sql.strip(), () -> compare(sql, mode)));
        }
      }
    }
    return tests.stream();
  }

  @Test
  void anExecutorsContainerHasRoomForTheServer() {
    Sessions.stop();
    SparkConf conf =
        new SparkConf(false).setMaster("yarn").set("spark.executor.memoryOverhead", "1g");
    ResourceProfile$ profiles = ResourceProfile$.MODULE$;
    profiles.clearDefaultProfile();
    if (!Release.SPARK_4_1.isReached()) {
      // As SparkContext does there, before it starts the plugins.
      profiles.getOrCreateDefaultProfile(conf);
    }
    Servers.openOnDriver(conf);
    try {
      assertThat(profiles.getDefaultProfileExecutorResources(conf).memoryOverheadMiB().get())
          .isEqualTo(1024L + 512 * 5 / 4 + 500);
    } finally {
      Servers.close();
      profiles.clearDefaultProfile();
    }
  }

  /** Only Narrows fails on a string that is not UTF-8, so Spark has to write the shuffle. */
  @Test
  void sparkTakesOverAStageThatFails() {
    SparkSession session = Sessions.with(Sessions.QUICK, Map.of(Settings.MODE, "stages"));
    String path = Sessions.temporaryFolder().resolve("numbers").toString();
    session.range(100, 200).write().parquet(path);
    Comparison comparison =
        Comparison.of(
            session
                .read()
                .parquet(path)
                .selectExpr("id % 3 AS g", "length(string(unhex(hex(id)))) AS n")
                .groupBy("g")
                .sum("n"));
    assertThat(comparison.needsRerun()).isTrue();
    assertThat(comparison.differenceAfterRerun()).isEmpty();
  }

  private void compare(ExpressionCase test) {
    try {
      expressions.run(
          new ExpressionCase(
              ExpressionCase.Expectation.UNKNOWN, test.sql(), test.columns(), test.settings()));
      compared++;
    } catch (Exception failure) {
      assumeFalse(
          failure instanceof AnalysisException && !Release.SPARK_4_1.isReached(),
          failure.getMessage());
      throw failure;
    }
  }

  private static void compare(String sql, String mode) {
    SparkSession session = Sessions.with(Sessions.QUICK, Map.of(Settings.MODE, mode));
    Comparison comparison = Comparison.of(session.sql(sql));
    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
    assertThat(Comparison.usesNarrows(comparison.ours().plan())).isTrue();
    if (mode.equals("single")) {
      assertThat(comparison.reasons()).isEmpty();
    }
  }
}
