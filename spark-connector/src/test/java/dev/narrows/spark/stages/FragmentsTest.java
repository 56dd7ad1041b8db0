package dev.narrows.spark.stages;

import static dev.narrows.spark.stages.Staged.names;
import static dev.narrows.spark.stages.Staged.offloadedWhole;
import static dev.narrows.spark.stages.Staged.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Settings;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.planning.ModeExplanation;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fragment holds, and what it leaves to the operators around it. */
class FragmentsTest {
  private final SparkSession session = Staged.session(false);

  @Test
  void aMergeJoinSortsNothing() {
    String sql = "SELECT town, count(*) FROM sales JOIN shops USING (shop) GROUP BY town";

    assertThat(names(offloadedWhole(session, sql)))
        .contains("NarrowsJoin")
        .doesNotContain("NarrowsSort");
  }

  /** Spark drops the sort, because its own join leaves that order. */
  @Test
  void theOrderOfAMergeJoinIsRestoredWhereItShows() {
    String sql = "SELECT shop FROM sales JOIN shops USING (shop) SORT BY shop";

    assertThat(partitions(session.sql(sql)))
        .isEqualTo(Plans.withoutNarrows(session, () -> partitions(session.sql(sql))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT shop, first(id), last(id), slice(collect_list(id), 1, 9) FROM %s GROUP BY shop",
        "SELECT DISTINCT shop, first(id) OVER (PARTITION BY shop) FROM %s"
      })
  void aUsersOwnSortDecidesWhatComesFirst(String sql) {
    offloadedWhole(
        session,
        sql.formatted(
            "(SELECT * FROM sales DISTRIBUTE BY shop SORT BY shop, amount DESC, id DESC)"));
  }

  @Test
  void anOperatorOfSparksGetsTheOrderThatItNeeds() {
    session.conf().set("spark.narrows.operator.window", false);
    Comparison comparison =
        Comparison.of(
            session.sql(
                "SELECT id, sum(amount) OVER (PARTITION BY shop) FROM sales JOIN shops USING"
                    + " (shop)"));

    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
    assertThat(names(Fallbacks.nodes(comparison.ours().plan())))
        .containsSubsequence("Window", "NarrowsSort", "NarrowsJoin");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ BROADCAST(s) */ id, town FROM sales a JOIN shops s ON a.amount = s.shop",
        "SELECT /*+ BROADCAST(s) */ id, town FROM shops s RIGHT JOIN sales a ON a.amount = s.shop"
            + " AND a.id > s.shop",
        "SELECT /*+ BROADCAST(s) */ id FROM sales a LEFT ANTI JOIN shops s ON a.amount = s.shop",
        "SELECT /*+ BROADCAST(s) */ id, town FROM sales a LEFT JOIN shops s ON a.amount + 45 <"
            + " s.shop",
        "SELECT /*+ SHUFFLE_HASH(s) */ id, town FROM sales a FULL JOIN shops s ON a.amount = s.shop"
            + " * 30",
        "SELECT /*+ SHUFFLE_REPLICATE_NL(s) */ sum(id * s.shop) FROM sales a JOIN shops s ON"
            + " a.amount < s.shop",
        "SELECT id FROM sales WHERE amount NOT IN (SELECT shop FROM shops)",
        "SELECT id FROM sales WHERE amount NOT IN (SELECT nullif(shop, 1) FROM shops)",
        "SELECT max(id) FROM sales UNION ALL SELECT count(*) FROM shops UNION ALL SELECT id FROM"
            + " sales WHERE id < 3",
        "SELECT * FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY amount) AS r FROM sales)"
            + " WHERE r < 3",
        "SELECT id FROM range(9223372036854775800, 9223372036854775807, 3, 5)",
        "SELECT id FROM range(10, -10, -7, 2)"
      })
  void givesSparksRows(String sql) {
    offloadedWhole(session, sql);
  }

  @Test
  void aJoinOfSparksReadsOurBroadcast() {
    session.udf().register("same", (UDF1<Integer, Integer>) shop -> shop, DataTypes.IntegerType);
    Comparison comparison =
        Comparison.of(
            session.sql(
                "SELECT /*+ BROADCAST(s) */ id, town FROM sales a JOIN shops s ON same(a.shop) ="
                    + " s.shop"));

    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
    assertThat(names(Fallbacks.nodes(comparison.ours().plan())))
        .containsSubsequence("BroadcastHashJoin", "NarrowsBroadcastExchange");
  }

  /** Neither the value of a subquery nor the bound of a range is known while Spark plans. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM shops WHERE town < (SELECT max(string(unhex('FF' || hex(id)))) FROM"
            + " range(9))",
        "SELECT id FROM range(0, 40, 1, 2) ORDER BY string(unhex('FF' || hex(id + 16))) DESC"
      })
  void textThatIsNotUtf8LeavesItsTasksToSpark(String sql) {
    session.conf().set(Settings.RERUN, true);

    assertThat(Plans.rows(session.sql(sql)))
        .isEqualTo(Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql))));
  }

  @Test
  void aLimitStopsAJoinOfBillionsOfRows() {
    Dataset<Row> pairs =
        session.sql("SELECT /*+ BROADCAST(b) */ a.id + b.id FROM range(1000000000) a, sales b");

    assertThat(pairs.takeAsList(3)).hasSize(3);
  }

  @Test
  void aLimitStopsAJoinOfOrderedRows() {
    Dataset<Row> pairs =
        session.sql(
            "SELECT /*+ BROADCAST(b) */ a.id FROM range(0, 100000000000000, 1, 1) a JOIN shops b ON"
                + " a.id % 3 + 1 = b.shop LIMIT 3");

    assertThat(Plans.rows(pairs)).containsExactly("[0]", "[1]", "[2]");
  }

  /** Spark drops the user's sort, because its sort aggregate or its window leaves that order. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(k), max(m) FROM (SELECT k, max(s) m FROM %s GROUP BY k ORDER BY k OFFSET 500)",
        "SELECT sum(k), max(m) FROM (SELECT k, max(s) m FROM %s GROUP BY k SORT BY k LIMIT 500)",
        "SELECT k, first(s), max(n) FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY id"
            + " DESC) n FROM %s) GROUP BY k, id %% 2"
      })
  void anOrderThatSparkLeavesIsKeptForWhatSeesIt(String sql) {
    offloadedWhole(
        session,
        sql.formatted(
            "(SELECT /*+ REPARTITION(1) */ id, hash(id % 999) k, string(id) s FROM sales)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"REPARTITION(4)", "REPARTITION(4, id)", "REPARTITION_BY_RANGE(4, id)"})
  void aUnionReadsOneExchangeTwice(String hint) {
    offloadedWhole(
        session,
        "WITH r AS (SELECT /*+ %s */ id FROM sales) TABLE r UNION ALL TABLE r".formatted(hint));
  }

  @ParameterizedTest
  @CsvSource({"first(id), INDETERMINATE", "sum(double(id)), INDETERMINATE", "sum(id), UNORDERED"})
  void sparkIsToldWhichMapTasksMayGiveOtherRows(String aggregate, String level) {
    session
        .conf()
        .set("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", true);
    String sql =
        "SELECT count(*) FROM (SELECT %s v FROM sales GROUP BY shop) GROUP BY v"
            .formatted(aggregate);

    assertThat(session.sql(sql).queryExecution().toRdd().outputDeterministicLevel())
        .hasToString(level);
  }

  @Test
  void explainSaysWhichModeAndWhy() {
    QueryExecution query =
        Staged.session(true)
            .sql("SELECT shop, sum(amount) FROM sales GROUP BY shop")
            .queryExecution();

    assertThat(new ModeExplanation().generateExtendedInfo(query.executedPlan()))
        .startsWith("stages, because spark.narrows.mode is stages")
        .contains("NarrowsExchange", "NarrowsAggregate");
  }
}
