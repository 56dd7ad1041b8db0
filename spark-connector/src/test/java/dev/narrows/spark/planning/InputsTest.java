package dev.narrows.spark.planning;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows from Spark's own sources and operators feed a subtree. */
class InputsTest {
  private static final String TOTALS =
      "SELECT town, sum(amount), count(*) FROM source JOIN shops USING (shop) GROUP BY town";

  private final SparkSession session = Sales.session();

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv"})
  void fromAnotherFormat(String format) {
    String folder = Sessions.temporaryFolder() + "/" + format;
    session.table("sales").write().format(format).save(folder);
    assertFeedsAJoin(
        session.read().format(format).schema(session.table("sales").schema()).load(folder));
  }

  @Test
  void fromAnRdd() {
    Dataset<Row> sales = session.table("sales");
    assertFeedsAJoin(session.createDataFrame(sales.javaRDD(), sales.schema()));
  }

  @Test
  void fromNoPartitions() {
    Dataset<Row> sales = session.table("sales");
    assertFeedsAJoin(
        session.createDataFrame(
            session.sparkContext().<Row>emptyRDD(scala.reflect.ClassTag.apply(Row.class)),
            sales.schema()));
  }

  @Test
  void fromACachedTable() {
    Dataset<Row> cached =
        session.sql("SELECT shop, id, max(amount) AS amount FROM sales GROUP BY ALL").cache();
    try {
      assertFeedsAJoin(cached);
      assertFeedsAJoin(cached.where("amount > 100"));
      assertThat(Plans.nodes(cached.orderBy("amount"))).contains("NarrowsSort");
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void aCheapAggregateOfALargeCachedTableStaysInSpark() {
    Dataset<Row> cached = session.range(1_000_001).toDF().cache();
    try {
      cached.createOrReplaceTempView("large");
      assertThat(cached.count()).isEqualTo(1_000_001);
      String query = "SELECT %s FROM large WHERE id > 5 GROUP BY id %% 3";

      Dataset<Row> cheap = session.sql(query.formatted("sum(id), count(*)"));
      assertThat(Plans.nodes(cheap)).doesNotContain("NarrowsAggregate");
      assertThat(Plans.reasons(cheap)).anyMatch(reason -> reason.contains("its own rows faster"));
      for (String costly : List.of("sum(id * 1.5)", "count(DISTINCT id)", "max(string(id))")) {
        assertThat(Plans.nodes(session.sql(query.formatted(costly)))).contains("NarrowsAggregate");
      }
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void aCheapAggregateOfLargeFilesThatSparkReadsStaysInSpark() throws IOException {
    Path file = Sessions.temporaryFolder().resolve("large.csv");
    Files.writeString(file, "1\n".repeat(17 << 20));
    Dataset<Row> large = session.read().schema("id bigint").csv(file.toString());

    assertThat(Plans.reasons(large.groupBy("id").count()))
        .anyMatch(reason -> reason.contains("its own rows faster"));
    assertThat(Plans.nodes(large.groupBy("id").count())).doesNotContain("NarrowsAggregate");
    assertThat(Plans.nodes(large.orderBy("id"))).contains("NarrowsSort");
  }

  @Test
  void anObservationSeesEveryRow() throws InterruptedException {
    Observation observation = new Observation();
    Dataset<Row> observed = session.table("sales").observe(observation, count(lit(1)).as("rows"));
    Dataset<Row> query = observed.join(session.table("shops"), "shop").groupBy("town").count();

    assertThat(query.collectAsList()).hasSize(7);
    assertThat(Plans.nodes(query)).contains("NarrowsJoin");
    assertThat(observation.getAsJava()).containsEntry("rows", (long) Sales.ROWS);
  }

  @Test
  void aStreamRunsInSpark() throws TimeoutException, StreamingQueryException {
    String folder = Sessions.temporaryFolder() + "/stream";
    session.table("sales").write().parquet(folder);
    session.table("sales").createOrReplaceTempView("source");
    List<String> expected = Plans.rows(session.sql(TOTALS));

    session
        .readStream()
        .schema(session.table("sales").schema())
        .parquet(folder)
        .createOrReplaceTempView("source");
    session
        .sql(TOTALS)
        .writeStream()
        .format("memory")
        .queryName("totals")
        .outputMode("complete")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();

    assertThat(Plans.rows(session.table("totals"))).containsExactlyInAnyOrderElementsOf(expected);
  }

  private void assertFeedsAJoin(Dataset<Row> source) {
    source.createOrReplaceTempView("source");
    Dataset<Row> query = session.sql(TOTALS);

    assertThat(Plans.rows(query))
        .containsExactlyInAnyOrderElementsOf(
            Plans.withoutNarrows(session, () -> Plans.rows(session.sql(TOTALS))));
    assertThat(Plans.nodes(query)).contains("NarrowsAggregate", "NarrowsJoin", "NarrowsInput");
  }
}
