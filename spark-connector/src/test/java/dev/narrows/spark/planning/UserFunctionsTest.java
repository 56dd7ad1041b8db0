package dev.narrows.spark.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Plans;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A UDF costs only its own evaluation. */
class UserFunctionsTest {
  private static final AtomicLong CALLS = new AtomicLong();
  private static SparkSession session;

  @BeforeAll
  static void register() {
    session = Sales.session();
    UDF1<Long, Long> tenth =
        value -> {
          CALLS.incrementAndGet();
          return value / 10;
        };
    session.udf().register("tenth", tenth, DataTypes.LongType);
    session.udf().register("inverse", (UDF1<Long, Long>) value -> 1000 / value, DataTypes.LongType);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Aggregate Join Scan        | SELECT town, sum(tenth(amount)) FROM sales JOIN shops USING (shop) GROUP BY town
          Aggregate Scan             | SELECT tenth(amount), count(*) FROM sales GROUP BY 1
          Aggregate Scan             | SELECT shop, tenth(sum(amount)) FROM sales GROUP BY shop
          Aggregate Scan             | SELECT shop, count(*) FROM sales GROUP BY shop HAVING tenth(sum(amount)) > 20000
          Aggregate Filter Scan      | SELECT shop, count(*) FROM sales WHERE id < 900 AND tenth(amount) = 3 GROUP BY shop
          Sort Scan                  | SELECT id FROM sales ORDER BY tenth(amount), id
          Aggregate Join Scan        | SELECT count(*) FROM sales JOIN shops ON tenth(amount) = shops.shop
          Join Scan                  | SELECT id FROM sales JOIN shops ON sales.shop = shops.shop AND tenth(amount + length(town)) = 3
          Window Scan                | SELECT id, sum(tenth(amount)) OVER (PARTITION BY shop ORDER BY id) FROM sales
          Aggregate Window Join Scan | SELECT town, max(tenth(place)) FROM (SELECT town, bigint(rank() OVER (PARTITION BY shop ORDER BY amount)) AS place FROM sales JOIN shops USING (shop)) GROUP BY town
          """)
  void leavesTheOperatorsAroundItOffloaded(String operators, String sql) {
    CALLS.set(0);
    List<String> expected = Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql)));
    long callsInSpark = CALLS.getAndSet(0);

    Dataset<Row> query = session.sql(sql);
    assertThat(Plans.rows(query).stream().sorted()).isEqualTo(expected.stream().sorted().toList());
    assertThat(CALLS.get()).isPositive().isLessThanOrEqualTo(callsInSpark);
    for (String operator : operators.split(" ", -1)) {
      assertThat(Plans.nodes(query)).contains("Narrows" + operator);
    }
    assertThat(Plans.nodes(query)).doesNotContain("Exchange", "Scan parquet");
  }

  @Test
  void isNotCalledForRowsThatItsGuardExcludes() {
    for (String sql :
        List.of(
            "SELECT shop, sum(CASE WHEN amount > 0 THEN inverse(amount) END) FROM sales GROUP BY 1",
            "SELECT shop, sum(inverse(amount)) FILTER (WHERE amount > 0) FROM sales GROUP BY 1",
            "SELECT shop, count(*) FROM sales WHERE amount > 0 AND inverse(amount) > 3 GROUP BY 1",
            "SELECT shop, CASE WHEN min(amount) > 0 THEN inverse(min(amount)) END FROM sales"
                + " GROUP BY 1")) {
      assertThat(Plans.rows(session.sql(sql)))
          .containsExactlyInAnyOrderElementsOf(
              Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql))));
    }
  }

  @Test
  void failsWithSparksError() {
    assertThatThrownBy(
            () ->
                Plans.rows(session.sql("SELECT shop, sum(inverse(amount)) FROM sales GROUP BY 1")))
        .isInstanceOfSatisfying(
            SparkThrowable.class,
            error -> assertThat(error.getCondition()).isEqualTo("FAILED_EXECUTE_UDF"));
  }
}
