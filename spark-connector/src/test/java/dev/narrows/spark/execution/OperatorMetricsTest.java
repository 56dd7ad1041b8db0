package dev.narrows.spark.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.translator.expression.Scala;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ui.SQLAppStatusStore;
import org.apache.spark.sql.execution.ui.SQLExecutionUIData;
import org.apache.spark.sql.execution.ui.SQLPlanMetric;
import org.apache.spark.sql.execution.ui.SparkPlanGraphNode;
import org.apache.spark.status.api.v1.StageData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reads the figures where Spark's pages do: from its status stores. */
class OperatorMetricsTest {
  private static final String ROWS = "number of output rows";

  private Path sales;

  /** The first of the two files has the ids below 10,000. A new table is not in the cache. */
  @BeforeEach
  void writeTable() {
    sales = Sessions.temporaryFolder().resolve("sales");
    Sessions.with(Map.of(Settings.ENABLED, "false"))
        .range(0, 20_000, 1, 2)
        .selectExpr("id", "id % 100 AS shop", "xxhash64(id) AS noise")
        .write()
        .parquet(sales.toString());
  }

  @Test
  void aQueryShowsEachOperatorAndTheirTotal() throws Exception {
    Shown shown = run("single", "SELECT shop, max(noise) FROM sales WHERE id < 500 GROUP BY shop");

    assertThat(shown.of("NarrowsScan", ROWS)).isEqualTo("10,000");
    assertThat(shown.of("NarrowsFilter", ROWS)).isEqualTo("500");
    assertThat(shown.of("NarrowsAggregate", ROWS)).isEqualTo("100");
    assertThat(shown.of("NarrowsQuery", ROWS)).isEqualTo("100");
    assertThat(shown.of("NarrowsAggregate", "time")).matches("[\\d.]+ m?s");
    assertThat(shown.bytes("NarrowsAggregate", "peak memory"))
        .isPositive()
        .isLessThanOrEqualTo(shown.bytes("NarrowsQuery", "peak memory"));
    assertThat(shown.bytes("NarrowsAggregate", "spill size")).isZero();
    assertThat(shown.bytes("NarrowsScan", "bytes skipped"))
        .isBetween(tableBytes() * 4 / 10, tableBytes());
    assertThat(shown.ofTasks(StageData::inputRecords)).isEqualTo(10_000);
    // One file's noise, and its ids unless planning has sampled them into the cache.
    assertThat(shown.ofTasks(StageData::inputBytes))
        .isBetween(10_000L * Long.BYTES, tableBytes() / 2);
    assertThat(shown.bytes("NarrowsScan", "bytes read"))
        .isCloseTo(shown.ofTasks(StageData::inputBytes), withinPercentage(1));
  }

  @Test
  void aFigureThatIsUnknownIsNotShownAsZero() throws Exception {
    Shown shown = run("single", "SELECT shop, count(*) FROM sales WHERE id < 500 GROUP BY shop");

    // The filter is merged into the scan.
    assertThat(shown.nodes.get("NarrowsFilter")).containsOnlyKeys(ROWS);
  }

  @Test
  void aFragmentSumsItsTasks() throws Exception {
    Shown shown = run("stages", "SELECT id + 1 FROM sales WHERE shop = 3");

    assertThat(shown.of("NarrowsScan", ROWS)).isEqualTo("20,000");
    assertThat(shown.of("NarrowsFilter", ROWS)).isEqualTo("200");
    assertThat(shown.of("NarrowsProject", ROWS)).isEqualTo("200");
    assertThat(shown.of("NarrowsFragment", ROWS)).isEqualTo("200");
    assertThat(shown.of("NarrowsScan", "time")).startsWith("total (min, med, max");
    assertThat(shown.ofTasks(StageData::inputRecords)).isEqualTo(20_000);
  }

  /** Spark shuffles for the window, and then plans again. */
  @Test
  void aQueryAboveSparksOperatorsShowsItsFigures() throws Exception {
    Shown shown =
        run(
            "single",
            """
            SELECT shop, count(DISTINCT id), max(place)
            FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY id) AS place FROM sales WHERE shop < 7)
            JOIN range(20000) USING (id) GROUP BY shop
            """);

    assertThat(shown.of("NarrowsInput", ROWS)).isEqualTo("1,400");
    assertThat(shown.of("NarrowsQuery", ROWS)).isEqualTo("7");
  }

  private record Shown(Map<String, Map<String, String>> nodes, List<StageData> stages) {
    String of(String node, String metric) {
      assertThat(nodes).containsKey(node);
      assertThat(nodes.get(node)).as(node).containsKey(metric);
      return nodes.get(node).get(metric);
    }

    /** Spark shows a size as a number with one decimal, and a unit. */
    long bytes(String node, String metric) {
      String[] parts = of(node, metric).split(" ", 2);
      return (long)
          (Double.parseDouble(parts[0])
              * JavaUtils.byteStringAsBytes("1" + parts[1].replace("i", "")));
    }

    long ofTasks(ToLongFunction<StageData> figure) {
      return stages.stream().mapToLong(figure).sum();
    }
  }

  private Shown run(String mode, String sql) throws TimeoutException {
    SparkSession session =
        Sessions.with(
            Sessions.QUICK, Map.of(Settings.MODE, mode, "spark.narrows.operator.Window", "false"));
    session.read().parquet(sales.toString()).createOrReplaceTempView("sales");
    session.sql(sql).write().format("noop").mode("append").save();
    session.sparkContext().listenerBus().waitUntilEmpty();

    SQLAppStatusStore store = session.sharedState().statusStore();
    SQLExecutionUIData execution = store.executionsList().last();
    Map<String, Map<String, String>> nodes = new HashMap<>();
    scala.collection.immutable.Map<Object, String> values =
        store.executionMetrics(execution.executionId());
    for (SparkPlanGraphNode node :
        Scala.<SparkPlanGraphNode>list(store.planGraph(execution.executionId()).allNodes())) {
      Map<String, String> figures = new HashMap<>();
      for (SQLPlanMetric metric : Scala.<SQLPlanMetric>list(node.metrics())) {
        Scala.optional(values.get(metric.accumulatorId()))
            .ifPresent(value -> figures.put(metric.name(), value));
      }
      nodes.putIfAbsent(node.name(), figures);
    }
    List<StageData> stages =
        Scala.list(execution.stages()).stream()
            .map(stage -> session.sparkContext().statusStore().lastStageAttempt((Integer) stage))
            .toList();
    return new Shown(nodes, stages);
  }

  private long tableBytes() throws IOException {
    try (Stream<Path> files = Files.list(sales)) {
      return files
          .filter(file -> file.toString().endsWith(".parquet"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }
}
