package dev.narrows.spark.stages;

import static dev.narrows.spark.stages.Staged.partitions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsFailure;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The columnar shuffle puts each row where Spark's would. */
class ShuffleIT {
  private static final String MANY_TYPES =
      """
      SELECT id, nullif(shop, 3) AS shop, 'town' || shop AS town, amount / 7 AS share,
        amount * 10000000000000000000000.01BD AS wide, date_add(DATE'2020-01-01', shop) AS day,
        array(shop, NULL) AS list, named_struct('a', string(id)) AS record, map(shop, id) AS pairs
      FROM sales WHERE id < 3000\
      """;

  private final SparkSession session = Staged.session(false);

  @ParameterizedTest
  @ValueSource(strings = {"shop", "town, day", "share, wide", "list, record"})
  void hashesAsSparkDoes(String keys) {
    String sql = "SELECT * FROM (%s) DISTRIBUTE BY %s".formatted(MANY_TYPES, keys);

    assertThat(Plans.nodes(session.sql(sql))).contains("NarrowsExchange");
    assertThat(sorted(partitions(session.sql(sql))))
        .isEqualTo(Plans.withoutNarrows(session, () -> sorted(partitions(session.sql(sql)))));
  }

  @Test
  void meetsABucketedTable() {
    session.table("shops").write().bucketBy(5, "shop").saveAsTable("bucketed_shops");
    try {
      List<SparkPlan> plan =
          Staged.offloadedWhole(
              session, "SELECT id, town FROM sales JOIN bucketed_shops USING (shop)");

      assertThat(Staged.names(plan)).containsOnlyOnce("NarrowsExchange");
    } finally {
      session.sql("DROP TABLE bucketed_shops");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop DESC NULLS FIRST, id", "town, share DESC, id", "wide, id DESC"})
  void rangesAreInOrderAndOfLikeSize(String keys) {
    String sql = "SELECT * FROM (%s) ORDER BY %s".formatted(MANY_TYPES, keys);
    List<List<String>> ranges = partitions(session.sql(sql));

    assertThat(Plans.nodes(session.sql(sql))).contains("NarrowsExchange");
    assertThat(ranges).hasSize(5).allSatisfy(range -> assertThat(range).hasSizeBetween(200, 1200));
    assertThat(ranges.stream().flatMap(List::stream).toList())
        .isEqualTo(Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql))));
  }

  @Test
  void dealsEqualRowsOutEvenly() {
    Dataset<Row> dealt = session.range(0, 700, 1, 2).selectExpr("1 AS same").repartition(7);

    assertThat(Plans.nodes(dealt)).contains("NarrowsExchange");
    assertThat(partitions(dealt)).hasSize(7).allSatisfy(rows -> assertThat(rows).hasSize(100));
  }

  /** Half of a retried stage may be ours and half Spark's, so the two must agree. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "REPARTITION(5)",
        "REPARTITION(5, id)",
        "REPARTITION(1)",
        "REPARTITION_BY_RANGE(5, shop)"
      })
  void aTaskThatSparkRunsAgainRoutesItsRowsAlike(String hint) {
    session.conf().set(Settings.RERUN, true);
    // Narrows gives up on text that is not UTF-8, and so on one of the tasks.
    String sql =
        "SELECT /*+ %s */ id, int(id %% 5) AS shop, -0d AS zero FROM range(0, 400, 1, 4) WHERE"
            + " length(string(unhex(%s))) > 0";
    Dataset<Row> mixed = session.sql(sql.formatted(hint, "if(id = 150, 'FF', '41')"));

    assertThat(Plans.nodes(mixed)).contains("NarrowsExchange");
    assertThat(sorted(partitions(mixed)))
        .isEqualTo(
            sorted(partitions(session.sql(sql.formatted(hint, "if(id = 150, '42', '41')")))));
    assertThat(Plans.rows(mixed.selectExpr("sum(id)"))).containsExactly("[79800]");
    session.conf().set(Settings.RERUN, false);
    assertThatThrownBy(() -> session.sql(sql.formatted(hint, "if(id = 150, 'FF', '41')")).collect())
        .satisfies(failure -> assertThat(NarrowsFailure.behind(failure)).isPresent());
  }

  @Test
  void keepsTheOrderThatALimitNeeds() {
    String sql = "SELECT sum(id) FROM (SELECT id FROM sales ORDER BY amount, id OFFSET 19000)";

    assertThat(Staged.names(Staged.offloadedWhole(session, sql))).contains("NarrowsLimit");
  }

  @Test
  void aSortOfFewKeysHasAsFewPartitionsAsSparks() {
    for (String keys : List.of("id % 3", "id % 1", "id")) {
      String sql = "SELECT %s FROM range(0, 9, 1, 2) ORDER BY 1".formatted(keys);

      assertThat(partitions(session.sql(sql)))
          .isEqualTo(Plans.withoutNarrows(session, () -> partitions(session.sql(sql))));
    }
  }

  @Test
  void takesTwoThousandPartitions() {
    session.conf().set("spark.sql.adaptive.enabled", true);
    session.conf().set("spark.sql.shuffle.partitions", 2000);

    Staged.offloadedWhole(
        session, "SELECT sum(n) FROM (SELECT count(*) AS n FROM sales GROUP BY id % 7001)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.io.compression.codec=zstd", "spark.shuffle.compress=false"})
  void followsSparksCodec(String setting) {
    long usual = bytesWritten();
    String key = setting.substring(0, setting.indexOf('='));
    session.sparkContext().conf().set(key, setting.substring(key.length() + 1));
    try {
      assertThat(Long.compare(bytesWritten(), usual)).isEqualTo(setting.endsWith("zstd") ? -1 : 1);
    } finally {
      session.sparkContext().conf().remove(key);
    }
  }

  @Test
  void hasItsOwnSwitch() {
    session.conf().set(Settings.SHUFFLE, false);
    String sql =
        "SELECT town, sum(amount) FROM sales JOIN shops USING (shop) GROUP BY town ORDER BY town";

    assertThat(Plans.nodes(session.sql(sql)))
        .contains("Exchange", "NarrowsJoin", "NarrowsAggregate")
        .doesNotContain("NarrowsExchange");
    assertThat(Plans.rows(session.sql(sql)))
        .isEqualTo(Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql))));
  }

  private long bytesWritten() {
    Dataset<Row> query =
        session.sql("SELECT id, 'sold in shop ' || amount FROM sales DISTRIBUTE BY shop");
    assertThat(query.collectAsList()).hasSize(20_000);
    SparkPlan exchange =
        query.queryExecution().executedPlan().find(NarrowsShuffleExec.class::isInstance).get();
    assertThat(exchange.metrics().apply("shuffleRecordsWritten").value()).isEqualTo(20_000);
    assertThat(exchange.metrics().apply("recordsRead").value()).isEqualTo(20_000);
    return exchange.metrics().apply("shuffleBytesWritten").value();
  }

  private static List<List<String>> sorted(List<List<String>> partitions) {
    return partitions.stream().map(rows -> rows.stream().sorted().toList()).toList();
  }
}
