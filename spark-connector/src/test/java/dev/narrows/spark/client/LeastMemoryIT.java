package dev.narrows.spark.client;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.execution.NarrowsQueryExec;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.server.Servers;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No call waits for another, on a server that has room for less than one. Spark reruns nothing. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeastMemoryIT {
  private static final String MEMORY = "32m";
  private static final int ROWS = 1_000_000;

  /** A permutation, whose sort needs more than the memory, and whose result fills every buffer. */
  private static final String SORTED =
      "SELECT id * 7919 %% %1$d AS n, id FROM range(%1$d) ORDER BY n".formatted(ROWS);

  private static Path table;

  @BeforeAll
  static void shrinkTheServer() {
    table = Sessions.temporaryFolder().resolve("table");
    Sessions.with(Map.of(Settings.ENABLED, "false"))
        .range(0, ROWS, 1, 1)
        .selectExpr("id", "concat('the row of the number ', id) AS text")
        .write()
        .option("parquet.block.size", 1 << 20)
        .parquet(table.toString());
    restart(MEMORY);
  }

  @AfterAll
  static void restoreTheServer() {
    SparkContext context = Sessions.shared().sparkContext();
    Servers.openOnDriver(context.getConf());
  }

  @Test
  void oneCallFeedsAnotherInTheSameTaskWithMoreThanTheMemory() {
    SparkSession session = session("single");
    session.conf().set("spark.sql.files.minPartitionNum", 1);
    session
        .udf()
        .register("length_in_java", (UDF1<String, Integer>) String::length, DataTypes.IntegerType);
    Dataset<Row> query =
        session.sql(
            "SELECT count(*), sum(id), max(size) FROM (SELECT text, max(id) AS id,"
                + " max(length_in_java(text)) AS size FROM t GROUP BY text)");

    assertThat(query.collectAsList()).singleElement().hasToString("[1000000,499999500000,28]");
    List<SparkPlan> nodes = Fallbacks.nodes(query.queryExecution().executedPlan());
    assertThat(nodes)
        .extracting(SparkPlan::nodeName)
        .containsSubsequence("NarrowsQuery", "NarrowsInput", "NarrowsFragment");
    assertThat(query(query).metrics().apply("spillSize").value()).isPositive();
  }

  /** As in a merge join, each call stands still while the task reads the others. */
  @Test
  void oneTaskReadsSeveralCallsInTurn() {
    SparkSession session = session("stages");
    Dataset<Row> rows = session.table("t").where(col("id").geq(0));
    assertThat(Comparison.usesNarrows(rows.queryExecution().executedPlan())).isTrue();
    JavaRDD<Long> ids = rows.queryExecution().toRdd().toJavaRDD().map(row -> row.getLong(0));

    JavaRDD<Long> sums =
        ids.zip(ids).map(pair -> pair._1() + pair._2()).zip(ids).map(pair -> pair._1() + pair._2());

    assertThat(sums.reduce(Long::sum)).isEqualTo(3 * 499_999_500_000L);
  }

  @Test
  void moreTasksRunThanTheServerWouldAdmit() throws Exception {
    byte[] plan = planOf(SORTED);
    Callable<Long> task = () -> countInOrder(start(plan));
    ExecutorService tasks = Executors.newCachedThreadPool();
    try {
      for (Future<Long> rows : tasks.invokeAll(Collections.nCopies(6, task))) {
        assertThat(rows.get()).isEqualTo(ROWS);
      }
    } finally {
      tasks.shutdownNow();
    }
  }

  @Test
  void consumersThatStallKeepNoJobWaiting() {
    byte[] plan = planOf(SORTED);
    List<RunningPlan> stalled = List.of(start(plan), start(plan), start(plan));

    assertThat(session("single").sql("SELECT count(DISTINCT text) FROM t").first().getLong(0))
        .isEqualTo(ROWS);
    for (RunningPlan call : stalled) {
      assertThat(countInOrder(call)).isEqualTo(ROWS);
    }
  }

  @Test
  void killingAJobCancelsItsQuery() throws InterruptedException {
    SparkSession session = session("single");
    session.conf().set(Settings.RERUN, true);
    await(() -> spilledBytes() == 0);
    CompletableFuture<?> job =
        CompletableFuture.runAsync(
            () -> {
              session.sparkContext().setJobGroup("endless", "", /* interruptOnCancel= */ false);
              session
                  .sql("SELECT id FROM range(100000000000) ORDER BY xxhash64(id)")
                  .collectAsList();
            },
            work -> new Thread(work).start());
    await(() -> spilledBytes() > 0);

    session.sparkContext().cancelJobGroup("endless");

    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    await(() -> spilledBytes() == 0);
  }

  @Test
  void aCancelStopsAnEndlessInput() throws InterruptedException {
    List<DataType> types = List.of(DataTypes.LongType);
    Random random = new Random(1);
    Stream<InternalRow> rows =
        Stream.generate(() -> new GenericInternalRow(new Object[] {random.nextLong()}));
    Input endless = new Input(types, () -> EncodedBatches.encode(rows.iterator(), types));
    await(() -> spilledBytes() == 0);
    RunningPlan call =
        Servers.client().start(new Request(planOf(SORTED), List.of(endless)), types, 1);
    CompletableFuture<?> sending =
        CompletableFuture.runAsync(call::sendInputs, work -> new Thread(work).start());
    await(() -> spilledBytes() > 0);

    call.cancel();

    assertThatThrownBy(sending::join).hasMessageContaining("cancelled");
    await(() -> spilledBytes() == 0);
  }

  @Test
  void aRowPastTheServersLimitIsLeftToSpark() {
    SparkSession session = session("single");
    String sql =
        "SELECT id, max(length(text)) FROM (SELECT id, long_text(id) AS text FROM range(2)) GROUP"
            + " BY id ORDER BY id";
    session
        .udf()
        .register(
            "long_text", (Long id) -> "x".repeat(id == 0 ? 1 : 65 << 20), DataTypes.StringType);

    assertThatThrownBy(() -> session.sql(sql).collectAsList())
        .hasMessageContaining("past the limit of 60 MB");
    session.conf().set(Settings.RERUN, true);
    assertThat(session.sql(sql).collectAsList()).hasToString("[[0,1], [1,68157440]]");
  }

  @Test
  void withTooLittleForAnyQuerySparkAnswers() {
    SparkSession session = session("single");
    String sql = "SELECT count(DISTINCT text) FROM t WHERE id < 50000";
    restart("1m");
    try {
      assertThatThrownBy(() -> session.sql(sql).first()).hasMessageContaining("OUT_OF_MEMORY");
      session.conf().set(Settings.RERUN, true);
      assertThat(session.sql(sql).first().getLong(0)).isEqualTo(50_000);
    } finally {
      restart(MEMORY);
    }
  }

  private static void restart(String memory) {
    SparkContext context = Sessions.shared().sparkContext();
    Servers.openOnDriver(context.getConf().set("spark.narrows.memory", memory));
  }

  private static SparkSession session(String mode) {
    SparkSession session = Sessions.with(Map.of(Settings.MODE, mode));
    session.read().parquet(table.toString()).createOrReplaceTempView("t");
    return session;
  }

  private static NarrowsQueryExec query(Dataset<Row> rows) {
    return Fallbacks.nodes(rows.queryExecution().executedPlan()).stream()
        .filter(NarrowsQueryExec.class::isInstance)
        .map(NarrowsQueryExec.class::cast)
        .findFirst()
        .orElseThrow();
  }

  private static byte[] planOf(String sql) {
    return ((NarrowsQueryExec.Work) query(session("single").sql(sql)).productElement(2))
        .plan()
        .bytes();
  }

  private static RunningPlan start(byte[] plan) {
    return Servers.client()
        .run(plan, List.of(), List.of(DataTypes.LongType, DataTypes.LongType), 32_768);
  }

  /** Counts the rows whose first column is their position. */
  private static long countInOrder(RunningPlan call) {
    try (call) {
      long position = 0;
      long matches = 0;
      while (call.next()) {
        for (long value : call.batch().column(0).getLongs(0, call.batch().numRows())) {
          matches += value == position++ ? 1 : 0;
        }
      }
      assertThat(position).isEqualTo(matches);
      return matches;
    }
  }

  private static long spilledBytes() {
    return ProcessHandle.current()
        .children()
        .flatMap(child -> child.info().arguments().stream().flatMap(Arrays::stream))
        .filter(argument -> argument.startsWith("folder="))
        .flatMap(argument -> filesIn(new File(argument.substring("folder=".length()))))
        .filter(folder -> folder.getName().startsWith("narrows-spill"))
        .flatMap(LeastMemoryIT::filesIn)
        .mapToLong(File::length)
        .sum();
  }

  private static Stream<File> filesIn(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
  }

  /** The class's time limit ends a wait in vain. */
  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }
}
