package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.TpcQueries;
import dev.narrows.spark.planning.ModeExplanation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Stages mode on two executor processes, each with its own server, when all goes well and when not.
 */
@Timeout(300)
class ClusterIT {
  /** The UDF's task reads one of our shuffles, feeds a fragment, and writes another shuffle. */
  private static final String QUERY =
      """
      WITH a AS (SELECT id, %s(id) AS n FROM (SELECT /*+ REPARTITION(4, id) */ id FROM range(0, 200000, 1, 4)))
      SELECT count(*), sum(total), sum(size) FROM (
        SELECT /*+ MERGE(b) */ n %% 1001, sum(n) AS total, count(*) AS size
        FROM a JOIN range(0, 200000, 2, 4) b USING (id) GROUP BY 1)\
      """;

  private static final String ANSWER = "[1001,9999900000,100000]";

  private static final String TEMPORARY = "shuffle_.*\\.data\\..*|temp_local.*|.*\\.spill";

  /**
   * What a lost executor had in its folder is for the cluster manager to delete, as in plain Spark.
   */
  private static final List<Path> OF_LOST_EXECUTOR = new ArrayList<>();

  private static Cluster cluster;

  private final SparkSession session = cluster.session().newSession();

  @BeforeAll
  static void start() throws IOException, IllegalAccessException {
    cluster = Cluster.start(Map.of());
    await(
        () ->
            cluster.session().sparkContext().getExecutorIds().size() == 2
                && Cluster.servers().size() == 2);
  }

  @AfterEach
  void findNoUnfinishedFile() {
    await(() -> unfinishedFiles().isEmpty());
  }

  @AfterAll
  static void stopAndFindNothingLeft() {
    List<ProcessHandle> processes =
        Stream.concat(Cluster.executors().stream(), Cluster.servers().stream()).toList();
    assertThat(cluster.files("shuffle_.*\\.data")).isNotEmpty();
    cluster.close();

    await(() -> processes.stream().noneMatch(ProcessHandle::isAlive));
    await(
        () ->
            cluster.files("shuffle_.*|temp_local.*|.*\\.spill").stream()
                .allMatch(OF_LOST_EXECUTOR::contains));
  }

  @TestFactory
  Stream<DynamicTest> tpch() throws IOException {
    session.conf().set(Settings.MODE, "stages");
    session.conf().set(Settings.RERUN, false);
    session.conf().set("spark.sql.autoBroadcastJoinThreshold", "1m");
    session.conf().set("spark.sql.files.maxPartitionBytes", "8m");
    return TpcQueries.in(session, "tpch");
  }

  @Test
  void autoChoosesByTheSizeOfTheQuery() {
    String large = "SELECT id % 3, count(*) FROM range(100) GROUP BY 1";
    String small = "SELECT n, count(*) FROM VALUES 1, 2, 1 AS t(n) GROUP BY 1";

    assertThat(explanation(large)).startsWith("stages, because there are several executors");
    assertThat(explanation(small)).startsWith("single, because it reads at most");
    assertThat(Plans.rows(session.sql(small))).containsExactlyInAnyOrder("[1,2]", "[2,1]");
  }

  @Test
  void aTaskIsRetried() {
    survive(Accidents::fail);
  }

  @Test
  void aTaskIsOvertakenByItsCopy() {
    survive(Accidents::stall);
  }

  @Test
  void aServerIsKilledDuringACall() {
    List<ProcessHandle> before = Cluster.servers();

    survive(Accidents::killOwnServer);

    assertThat(before).filteredOn(ProcessHandle::isAlive).hasSize(1);
    await(() -> Cluster.servers().size() == 2);
  }

  @Test
  void anExecutorIsLostWithItsMapOutputs() throws IOException {
    List<ProcessHandle> before = Cluster.servers();

    String record = Sessions.temporaryFolder().resolve("folders").toString();

    survive(() -> Accidents.haltOwnExecutor(Path.of(record)));
    List<String> lostFolders = Files.readAllLines(Path.of(record));
    OF_LOST_EXECUTOR.addAll(
        cluster.files(".*").stream()
            .filter(file -> lostFolders.stream().anyMatch(file::startsWith))
            .toList());

    await(() -> before.stream().filter(ProcessHandle::isAlive).count() == 1);
    await(
        () -> session.sparkContext().getExecutorIds().size() == 2 && Cluster.servers().size() == 2);
  }

  @Test
  void aJobIsKilled() {
    Dataset<Row> endless =
        session.range(0, Long.MAX_VALUE, 1, 2).groupBy(functions.expr("id % 5")).count();
    CompletableFuture<?> job = CompletableFuture.runAsync(endless::collect);
    await(() -> unfinishedFiles().size() == 2);

    session.sparkContext().cancelAllJobs();

    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    assertThat(Plans.rows(session.sql(QUERY.formatted("abs")))).containsExactly(ANSWER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"one bit", "its start", "its end", "all of it"})
  void aBlockLoses(String part) throws IOException {
    session.conf().set("spark.sql.adaptive.enabled", false);
    List<Path> earlier = cluster.files("shuffle_.*\\.data");
    JavaRDD<String> sums =
        session
            .range(0, 40_000, 1, 2)
            .repartition(3, functions.col("id"))
            .sortWithinPartitions("id")
            .javaRDD()
            .map(id -> id.toString());
    List<String> expected = sums.collect();
    Path file =
        cluster.files("shuffle_.*\\.data").stream()
            .filter(each -> !earlier.contains(each))
            .findFirst()
            .orElseThrow();
    byte[] bytes = Files.readAllBytes(file);
    switch (part) {
      case "one bit" -> bytes[bytes.length / 2] ^= 1;
      case "its start" -> Arrays.fill(bytes, 0, 8, (byte) 1);
      case "its end" -> bytes = Arrays.copyOf(bytes, bytes.length - 9);
      default -> bytes = new byte[0];
    }
    Files.write(file, bytes);

    assertThat(sums.collect()).hasSize(40_000).isEqualTo(expected);
  }

  /** The accident happens in Spark's part of a task, while the server waits for its rows. */
  private void survive(Accidents.Accident accident) {
    Path marker = Sessions.temporaryFolder().resolve("happened");
    session.udf().register("accident", Accidents.once(marker, accident), DataTypes.LongType);
    Dataset<Row> query = session.sql(QUERY.formatted("accident"));

    assertThat(Plans.rows(query)).containsExactly(ANSWER);
    assertThat(marker).exists();
    assertThat(Plans.nodes(query))
        .containsSubsequence("NarrowsExchange", "NarrowsJoin", "NarrowsInput", "Project");
  }

  private static List<Path> unfinishedFiles() {
    return cluster.files(TEMPORARY).stream()
        .filter(file -> !OF_LOST_EXECUTOR.contains(file))
        .toList();
  }

  private String explanation(String sql) {
    return new ModeExplanation()
        .generateExtendedInfo(session.sql(sql).queryExecution().executedPlan());
  }

  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline)
          .as("The time that it waited, past its limit")
          .isNegative();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }
}
