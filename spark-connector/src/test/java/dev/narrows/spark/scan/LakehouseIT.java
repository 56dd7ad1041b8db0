package dev.narrows.spark.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.planning.Fallbacks;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Delta Lake, Iceberg and S3A, against plain Spark. They need their own JVM and class path. The
 * store is the one that {@code .ci/s3-store} starts, at the URL that {@code -Ds3} gives.
 */
@Tag("thorough")
class LakehouseIT {
  private static final List<String> MODES = List.of("single", "stages");

  private static final String SALES =
      """
      SELECT id, cast(id % 7 AS int) shop, cast(id % 3 AS int) day, cast(id * 1.25 AS decimal(12, 2)) amount,
        named_struct('a', id % 5, 'b', concat('n', id % 11)) details,
        nullif(concat('é', id % 4), 'é0') note, timestamp_seconds(id * 1000) at
      FROM range(0, 3000, 1, 1)
      """;

  private static final String SHOPS =
      "(SELECT cast(id AS int) shop, concat('town ', id % 3) town FROM range(0, 6, 1, 1))";

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.plugins", "dev.narrows.spark.NarrowsPlugin")
            .config(Settings.RERUN, "false")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.autoBroadcastJoinThreshold", "-1")
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", "1")
            .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.ice.type", "hadoop")
            .config("spark.sql.catalog.ice.warehouse", folder.resolve("ice").toString())
            .config("spark.hadoop.fs.s3a.endpoint", System.getProperty("s3", "http://127.0.0.1:1"))
            .config("spark.hadoop.fs.s3a.endpoint.region", "us-east-1")
            .config("spark.hadoop.fs.s3a.path.style.access", "true")
            .config(
                "spark.hadoop.fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
            .config("spark.hadoop.fs.s3a.access.key", "narrows")
            .config("spark.hadoop.fs.s3a.secret.key", "only-for-tests")
            .getOrCreate();
    Sessions.QUICK.forEach(spark.conf()::set);
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  @EnabledIfSystemProperty(named = "s3", matches = ".+")
  void aJobOnS3GivesPlainSparksTables() throws Exception {
    String root = "s3a://lake/" + UUID.randomUUID();
    String sales = delta(root + "/sales");
    String shops = delta(root + "/shops");
    inSpark("CREATE TABLE " + sales + " USING delta PARTITIONED BY (day) AS " + SALES);
    inSpark("CREATE TABLE " + shops + " USING delta AS " + SHOPS);

    String plain = delta(root + "/plain");
    job(sales, shops, plain).forEach(LakehouseIT::inSpark);
    List<String> expected = Plans.withoutNarrows(spark, () -> rows("SELECT * FROM " + plain));
    // Known shops have 2,572 sales, of which the MERGE deletes 172.
    assertThat(expected).hasSize(2400);

    for (String mode : MODES) {
      spark.conf().set(Settings.MODE, mode);
      String target = delta(root + "/" + mode);
      for (String statement : job(sales, shops, target)) {
        List<String> plans = plansOf(statement);
        assertThat(plans)
            .as("%s: %s", mode, statement)
            .anyMatch(plan -> plan.contains("NarrowsJoin"))
            .anyMatch(plan -> plan.contains("NarrowsScan parquet " + root + "/sales"))
            .noneMatch(plan -> plan.contains("SortMergeJoin") || plan.contains("HashJoin"));
      }
      assertThat(Plans.withoutNarrows(spark, () -> rows("SELECT * FROM " + target)))
          .as(mode)
          .isEqualTo(expected);
    }
  }

  private static List<String> job(String sales, String shops, String target) {
    return List.of(
        """
        CREATE TABLE %s USING delta PARTITIONED BY (town) AS
        SELECT id, town, amount, details FROM %s JOIN %s USING (shop) WHERE day < 2
        """
            .formatted(target, sales, shops),
        """
        MERGE INTO %s old
        USING (SELECT id, town, amount, details, day FROM %s JOIN %s USING (shop) WHERE day > 0) new
        ON old.id = new.id
        WHEN MATCHED AND new.details.a = 1 THEN DELETE
        WHEN MATCHED THEN UPDATE SET amount = old.amount + new.amount
        WHEN NOT MATCHED THEN INSERT (id, town, amount, details) VALUES (id, town, amount, details)
        """
            .formatted(target, sales, shops));
  }

  @Test
  void readsRenamedAndWidenedColumnsAndLeavesDeletedRowsToDelta() {
    inSpark(
        """
        CREATE TABLE mapped USING delta PARTITIONED BY (day) TBLPROPERTIES (
          delta.columnMapping.mode = 'name', delta.enableDeletionVectors = true,
          delta.enableRowTracking = true, delta.enableTypeWidening = true) AS
        """
            + SALES);
    inSpark("ALTER TABLE mapped RENAME COLUMN amount TO price");
    inSpark("ALTER TABLE mapped RENAME COLUMN details.a TO c");
    inSpark("ALTER TABLE mapped ADD COLUMN amount int");
    inSpark("ALTER TABLE mapped ALTER COLUMN shop TYPE bigint");
    assertOurScan("SELECT * FROM mapped WHERE price > 100");
    assertOurScan("SELECT details.c, day, sum(price), count(amount) FROM mapped GROUP BY ALL");
    assertTheirScan(
        "SELECT id, _metadata.row_id, _metadata.file_name FROM mapped", "metadata column");

    inSpark("DELETE FROM mapped WHERE day = 1 AND id % 2 = 0");
    assertThat(assertTheirScan("SELECT * FROM mapped", "deletion vector")).hasSize(2500);
    assertFeedsOurJoin("mapped");
    // Stages begin from Delta's own plan, which applies the vectors if any file has one.
    compare(
        "SELECT id, price FROM mapped WHERE day = 2",
        plan ->
            assertThat(plan)
                .contains(
                    spark.conf().get(Settings.MODE).equals("single")
                        ? "NarrowsScan"
                        : "deletion vector"));
  }

  /** The sidecar has no Delta Kernel, so this takes the whole command line. */
  @ParameterizedTest
  @CsvSource({"name, classic", "id, v2"})
  void theEngineItselfReadsWhatDeltaWrites(String mapping, String checkpoints) throws Exception {
    String path = folder.resolve("own " + mapping).toString();
    String table = delta(path);
    inSpark(
        """
        CREATE TABLE %s USING delta PARTITIONED BY (day) TBLPROPERTIES (
          delta.columnMapping.mode = '%s', delta.checkpointPolicy = '%s', delta.checkpointInterval = 3,
          delta.enableDeletionVectors = true, delta.enableTypeWidening = true) AS %s
        """
            .formatted(table, mapping, checkpoints, SALES));
    inSpark("DELETE FROM " + table + " WHERE id % 4 = 0 AND day > 0");
    inSpark("ALTER TABLE " + table + " RENAME COLUMN details.a TO c");
    inSpark("ALTER TABLE " + table + " ALTER COLUMN shop TYPE bigint");
    inSpark("UPDATE " + table + " SET shop = 5000000000 WHERE id = 1");
    String query =
        "SELECT id, shop, t.day, amount, t.details.c, coalesce(note, 'none'), year(t.at) FROM %s t";

    Process narrows =
        new ProcessBuilder(
                "../narrows",
                "sql",
                "--format=csv",
                query.formatted("'" + path + "'").replace("year(", "extract(year FROM "))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(narrows.inputReader(UTF_8).lines().skip(1).map(row -> "[" + row + "]").sorted())
        .hasSize(2500)
        .isEqualTo(Plans.withoutNarrows(spark, () -> rows(query.formatted(table))));
  }

  @Test
  void leavesColumnsThatAreFoundByIdToDelta() {
    inSpark(
        "CREATE TABLE ids USING delta TBLPROPERTIES (delta.columnMapping.mode = 'id') AS " + SALES);
    assertThat(assertTheirScan("SELECT * FROM ids", "field ids")).hasSize(3000);
  }

  @Test
  void icebergFeedsOurOperators() {
    inSpark(
        """
        CREATE TABLE ice.db.sales USING iceberg PARTITIONED BY (day)
        TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS
        """
            + SALES);
    inSpark("ALTER TABLE ice.db.sales ADD COLUMN later string");
    inSpark("DELETE FROM ice.db.sales WHERE day = 1 AND id % 2 = 0");
    assertFeedsOurJoin("ice.db.sales");
    // Without a struct among the columns, Iceberg gives vectors instead of rows.
    assertFeedsOurJoin("(SELECT id, shop, day, amount, note, at, later FROM ice.db.sales)");
  }

  private static void assertOurScan(String query) {
    compare(query, plan -> assertThat(plan).contains("NarrowsScan").doesNotContain("FileScan"));
  }

  private static List<String> assertTheirScan(String query, String reason) {
    return compare(query, plan -> assertThat(plan).contains(reason).doesNotContain("NarrowsScan"));
  }

  private static void assertFeedsOurJoin(String table) {
    List<String> rows =
        compare(
            "SELECT * FROM %s LEFT JOIN %s USING (shop)".formatted(table, SHOPS),
            plan -> assertThat(plan).contains("NarrowsJoin").doesNotContain("NarrowsScan"));
    assertThat(rows).hasSize(2500);
  }

  /** The check is given the plan of each mode, with its reasons. */
  private static List<String> compare(String query, Consumer<String> check) {
    List<String> expected = Plans.withoutNarrows(spark, () -> rows(query));
    assertThat(expected).isNotEmpty();
    for (String mode : MODES) {
      spark.conf().set(Settings.MODE, mode);
      Dataset<Row> rows = spark.sql(query);
      assertThat(Plans.rows(rows).stream().sorted()).as("%s: %s", mode, query).isEqualTo(expected);
      check.accept(describe(rows.queryExecution()) + Plans.reasons(rows));
    }
    return expected;
  }

  /** Those of all the queries that a statement runs. */
  private static List<String> plansOf(String statement) throws TimeoutException {
    List<String> plans = new CopyOnWriteArrayList<>();
    QueryExecutionListener listener =
        new QueryExecutionListener() {
          @Override
          public void onSuccess(String action, QueryExecution query, long nanoseconds) {
            plans.add(describe(query));
          }

          @Override
          public void onFailure(String action, QueryExecution query, Exception failure) {}
        };
    spark.listenerManager().register(listener);
    spark.sql(statement);
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.listenerManager().unregister(listener);
    return plans;
  }

  /** Without the plan that adaptive execution began with. */
  private static String describe(QueryExecution query) {
    return Fallbacks.nodes(query.executedPlan()).stream()
        .map(node -> node.simpleString(100))
        .collect(Collectors.joining("\n"));
  }

  private static List<String> rows(String query) {
    return Plans.rows(spark.sql(query)).stream().sorted().toList();
  }

  private static void inSpark(String statement) {
    Plans.withoutNarrows(spark, () -> spark.sql(statement));
  }

  private static String delta(String path) {
    return "delta.`" + path + "`";
  }
}
