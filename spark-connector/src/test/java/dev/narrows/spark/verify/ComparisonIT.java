package dev.narrows.spark.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.report.Verdict;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries, a result that is put in the place of Narrows', and the verdict on it. */
class ComparisonIT {
  private static SparkSession spark;

  @BeforeAll
  static void createTable() {
    spark = Sessions.with(Sessions.QUICK, Map.of(Settings.ENABLED, "false"));
    spark.conf().set("spark.sql.adaptive.enabled", "false");
    spark.conf().set("spark.sql.shuffle.partitions", "1");
    spark.conf().set("spark.sql.leafNodeDefaultParallelism", "1");
    spark
        .sql("SELECT * FROM VALUES (1, 'a', 0.1D), (1, 'b', 0.2D), (2, 'c', 5D) t(k, s, x)")
        .createOrReplaceTempView("t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT k, s FROM t                                 | (2, 'c'), (1, 'b'), (1, 'a')      | VERIFIED
          SELECT k FROM t                                    | (2), (2), (1)                     | DIFFERENT
          SELECT nullif(s, 'a') FROM t                       | ('NULL'), ('b'), ('c')            | DIFFERENT
          SELECT x FROM t                                    | (0.1D), (0.2D), (5.00000000001D)  | DIFFERENT
          SELECT sum(x), avg(x) FROM t GROUP BY k            | (5D, 5D), (0.3D, 0.15D)           | VERIFIED
          SELECT sum(x), avg(x) FROM t GROUP BY k            | (5D, 5D), (0.3D, 0.150001D)       | DIFFERENT
          SELECT sum(x - 0.15D) FROM t WHERE k = 1           | (0D)                              | UNVERIFIED
          SELECT sum(x / 1e12) FROM t WHERE k = 1            | (0.4e-12D)                        | UNVERIFIED
          SELECT string(sum(x)) FROM t GROUP BY k            | ('5.0'), ('0.3')                  | UNVERIFIED
          SELECT k FROM t GROUP BY k HAVING sum(x) > 0.3     | (2)                               | UNVERIFIED
          SELECT k, s FROM t ORDER BY k                      | (1, 'b'), (1, 'a'), (2, 'c')      | VERIFIED
          SELECT k, s FROM t ORDER BY k                      | (1, 'a'), (2, 'c'), (1, 'b')      | DIFFERENT
          SELECT s FROM t ORDER BY k                         | ('b'), ('a'), ('c')               | UNVERIFIED
          SELECT k, s FROM t ORDER BY k DESC LIMIT 2         | (2, 'c'), (1, 'b')                | VERIFIED
          SELECT k, s FROM t ORDER BY k DESC LIMIT 2         | (2, 'c'), (1, 'a')                | VERIFIED
          SELECT k, s FROM t ORDER BY k DESC LIMIT 2         | (2, 'c'), (1, 'z')                | DIFFERENT
          SELECT k, s FROM t ORDER BY k DESC LIMIT 2         | (1, 'a'), (1, 'b')                | DIFFERENT
          SELECT s FROM t LIMIT 2                            | ('c'), ('b')                      | VERIFIED
          SELECT s FROM t LIMIT 2                            | ('c'), ('c')                      | DIFFERENT
          SELECT s FROM t LIMIT 2                            | ('c')                             | DIFFERENT
          SELECT max(s) FROM (SELECT s FROM t LIMIT 1)       | ('b')                             | UNVERIFIED
          SELECT collect_list(s) FROM t                      | (array('c', 'a', 'b'))            | VERIFIED
          SELECT collect_list(s) FROM t                      | (array('c', 'a', 'a'))            | DIFFERENT
          SELECT first(s), count(*) FROM t                   | ('b', 3L)                         | UNVERIFIED
          SELECT first(s), count(*) FROM t                   | ('b', 4L)                         | DIFFERENT
          SELECT s, row_number() OVER (ORDER BY k) FROM t    | ('b', 1), ('a', 2), ('c', 3)      | UNVERIFIED
          SELECT s, rank() OVER (ORDER BY k) FROM t          | ('b', 1), ('a', 2), ('c', 3)      | DIFFERENT
          """)
  void judges(String query, String rows, Verdict.Kind expected) {
    // Otherwise the optimizer would apply the limits to the table's rows by itself.
    Sessions.NO_FOLDING.forEach(spark.conf()::set);
    LogicalPlan plan = spark.sql(query).queryExecution().optimizedPlan();
    JavaRDD<InternalRow> narrows = run(spark.sql("VALUES " + rows).queryExecution().analyzed());
    Verdict verdict = new Comparison(plan, run(plan), narrows, ComparisonIT::run).verdict();
    assertThat(verdict.kind()).as("%s", verdict).isEqualTo(expected);
  }

  private static JavaRDD<InternalRow> run(LogicalPlan plan) {
    return spark
        .sessionState()
        .executePlan(plan, CommandExecutionMode.SKIP())
        .toRdd()
        .toJavaRDD()
        .map(InternalRow::copy);
  }
}
