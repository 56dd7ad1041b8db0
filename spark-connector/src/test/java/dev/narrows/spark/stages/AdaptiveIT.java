package dev.narrows.spark.stages;

import static dev.narrows.spark.stages.Staged.names;
import static dev.narrows.spark.stages.Staged.offloadedWhole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark does to a plan while it runs, it still does in stages mode. */
class AdaptiveIT {
  private static final String JOIN = "SELECT id, town FROM sales JOIN shops USING (shop)";

  private final SparkSession session = Staged.session(true);

  @Test
  void partitionsAreCoalesced() {
    assertThat(reads(offloadedWhole(session, JOIN)))
        .isNotEmpty()
        .allMatch(AQEShuffleReadExec::hasCoalescedPartition);
  }

  @Test
  void aSkewedPartitionIsSplit() {
    session.conf().set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "1k");
    session.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1k");
    session.conf().set("spark.sql.files.maxPartitionBytes", "40k");
    String sql =
        "SELECT id, town FROM sales JOIN shops ON if(id % 50 = 0, sales.shop, 7) = shops.shop";

    assertThat(reads(offloadedWhole(session, sql)))
        .anyMatch(AQEShuffleReadExec::hasSkewedPartition);
  }

  @Test
  void aJoinBecomesABroadcast() {
    session.conf().set("spark.sql.adaptive.autoBroadcastJoinThreshold", "10k");
    List<SparkPlan> plan = offloadedWhole(session, JOIN);

    assertThat(names(plan)).contains("NarrowsBroadcastExchange");
    assertThat(reads(plan)).anyMatch(AQEShuffleReadExec::isLocalRead);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void exchangesAndSubqueriesAreReused(boolean adaptive) {
    String sql =
        """
        WITH totals AS (SELECT shop, sum(amount) AS total FROM sales GROUP BY shop)
        SELECT a.total + (SELECT max(id) FROM sales), b.total - (SELECT max(id) FROM sales) * 2
        FROM totals a JOIN totals b USING (shop)\
        """;

    assertThat(names(offloadedWhole(Staged.session(adaptive), sql)))
        .contains("ReusedExchange", "ReusedSubquery");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void partitionsArePrunedByTheJoinsBroadcast(boolean adaptive) {
    SparkSession own = Staged.session(adaptive);
    own.conf().set("spark.sql.autoBroadcastJoinThreshold", "10k");
    String folder = Sessions.temporaryFolder() + "/by_shop";
    own.sql("SELECT id, shop % 5 AS shop FROM sales").write().partitionBy("shop").parquet(folder);
    own.read().parquet(folder).createOrReplaceTempView("by_shop");

    List<SparkPlan> plan =
        offloadedWhole(own, "SELECT id FROM by_shop JOIN shops USING (shop) WHERE town = 'town3'");

    assertThat(names(plan))
        .contains("SubqueryBroadcast", "ReusedExchange")
        .containsOnlyOnce("NarrowsBroadcastExchange");
    assertThat(plan)
        .filteredOn(
            node -> node.nodeName().equals("NarrowsScan") && node.argString(9).contains("by_shop"))
        .singleElement()
        .satisfies(
            scan -> assertThat(scan.metrics().apply("numOutputRows").value()).isEqualTo(4000));
  }

  /** Spark merges the subqueries of several keys' filters into one that gives a struct. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        JOIN,
        "SELECT id, town FROM sales a JOIN shops b ON a.shop = b.shop AND a.shop + 1 = b.shop + 1"
      })
  void aBloomFilterThinsTheShuffle(String join) {
    session
        .conf()
        .set("spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold", "1");
    List<SparkPlan> plan = offloadedWhole(session, join + " WHERE town = 'town3'");

    assertThat(plan)
        .filteredOn(NarrowsShuffleExec.class::isInstance)
        .map(exchange -> exchange.metrics().apply("shuffleRecordsWritten").value())
        .anySatisfy(rows -> assertThat(rows).isBetween(2800L, 6000L));
  }

  private static List<AQEShuffleReadExec> reads(List<SparkPlan> plan) {
    return plan.stream()
        .filter(AQEShuffleReadExec.class::isInstance)
        .map(AQEShuffleReadExec.class::cast)
        .toList();
  }
}
