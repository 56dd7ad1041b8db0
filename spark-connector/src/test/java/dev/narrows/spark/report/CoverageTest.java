package dev.narrows.spark.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.report.CoverageReport.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageTest {
  @TempDir Path folder;
  private final SparkSession spark = Sessions.with(Sessions.QUICK, Map.of(Settings.RERUN, "true"));

  @Test
  void countsEachQueryOnceAndRanksTheReasons() {
    String text = folder.resolve("text").toString();
    spark.sql("SELECT cast(x'ff' AS string) s").write().parquet(text);
    Dataset<Row> notUtf8 = spark.read().parquet(text);
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
    Coverage.reset();

    spark.sql("SET spark.sql.adaptive.enabled = true").collect();
    spark.sql("SELECT sum(id) FROM range(10)").collect();
    notUtf8.groupBy("s").count().collect();
    spark.conf().set("spark.narrows.operator.join", "false");
    for (int run = 0; run < 2; run++) {
      // It is planned again after each of its stages.
      spark
          .sql(
              "WITH t AS (SELECT id % 3 k, sum(id) FROM range(9) GROUP BY 1) FROM t JOIN t u USING"
                  + " (k)")
          .collect();
    }

    CoverageReport report = Coverage.report();
    assertThat(
            List.of(
                report.queries(),
                report.whollyOffloaded(),
                report.partlyOffloaded(),
                report.rerun()))
        .as("%s", report)
        .containsExactly(4L, 1L, 2L, 1L);
    assertThat(report.fallbacks().get(0).queries()).isEqualTo(2);
    assertThat(report.toString()).contains("offloaded whole: 1 (25.0%)", "operator.join");
    assertThat(report.fallbacks())
        .last()
        .isEqualTo(new Reason("Spark ran it again: UNREADABLE_FILE", 1));

    // These tasks run after Spark has announced the end of their query.
    Coverage.reset();
    assertThat(notUtf8.javaRDD().count()).isEqualTo(1);
    assertThat(Coverage.report().rerun()).isEqualTo(1);
    assertThat(Coverage.report().queries()).isEqualTo(1);
  }

  @Test
  void keepsOnlySoManyReasons() {
    Ranking ranking = new Ranking();
    IntStream.range(0, 5000).forEach(number -> ranking.add("reason " + number, 1));
    assertThat(ranking.ranked()).hasSize(1001).first().isEqualTo(new Reason("Other reasons", 4000));
  }
}
