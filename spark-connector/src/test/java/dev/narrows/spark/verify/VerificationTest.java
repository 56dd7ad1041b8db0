package dev.narrows.spark.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.report.CoverageReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole queries under {@code spark.narrows.verify}. */
class VerificationTest {
  @TempDir Path folder;
  private final SparkSession spark = Sessions.with(Sessions.QUICK, Map.of(Settings.VERIFY, "true"));

  @Test
  void catchesADifferenceAndReturnsSparksResult() throws IOException {
    Dataset<Row> rows = withFalseStatistics().where("word = binary('zebra')");
    Coverage.reset();
    assertThat(rows.groupBy().count().collectAsList().get(0).getLong(0)).isEqualTo(1);
    assertDifferent("The rows differ");

    // This is how PySpark makes an RDD, and Spark announces no query for it.
    Coverage.reset();
    assertThat(rows.groupBy("word").count().queryExecution().toRdd().count()).isEqualTo(1);
    assertDifferent("The rows differ");

    // Below a writer a scan runs task by task, and a grouping goes through a shuffle.
    Map<String, Dataset<Row>> writes =
        Map.of("The rows of a scan differ", rows, "The rows differ", rows.groupBy("word").count());
    writes.forEach(
        (reason, query) -> {
          String written = folder.resolve(reason).toString();
          Coverage.reset();
          query.write().mode("append").parquet(written);
          assertDifferent(reason);
          assertThat(spark.read().parquet(written).collectAsList()).hasSize(1);
        });
  }

  @Test
  void verifiesAResultThatCannotBeCollectedAndWritesItOnce() {
    String written = folder.resolve("sums").toString();
    Coverage.reset();
    spark
        .sql("SELECT id % 20000 k, sum(1 / (id + 1)) s FROM range(0, 80000, 1, 3) GROUP BY 1")
        .write()
        .mode("append")
        .parquet(written);
    CoverageReport report = Coverage.report();
    assertThat(report.verified()).as("%s", report).isEqualTo(1);
    assertThat(spark.sparkContext().getPersistentRDDs().keys().toList().size()).isZero();
    assertThat(spark.read().parquet(written).count()).isEqualTo(20_000);
  }

  @Test
  void callsANondeterministicQueryUnverified() {
    for (String query :
        List.of(
            "SELECT count(*) FROM range(100) GROUP BY rand() < 0.5",
            "SELECT rand(), count(*) FROM range(100)")) {
      Coverage.reset();
      spark.sql(query).collectAsList();
      assertThat(Coverage.report().unverified())
          .containsExactly(new CoverageReport.Reason("The query is nondeterministic", 1));
    }
  }

  @Test
  void failsAsSparkDoes() {
    spark.conf().set("spark.sql.ansi.enabled", "true");
    Coverage.reset();
    assertThatThrownBy(spark.sql("SELECT sum(1 div (id - 1)) FROM range(3)")::collectAsList)
        .hasMessageContaining("DIVIDE_BY_ZERO");
    assertThat(Coverage.report().differences()).isEmpty();
    assertThat(Coverage.report().rerun()).isEqualTo(1);
  }

  @Test
  void reportsAFailureThatOnlySparkHas() throws IOException {
    spark.conf().set("spark.sql.ansi.enabled", "true");
    Dataset<Row> rows =
        withFalseStatistics()
            .where("word = binary('zebra')")
            .selectExpr("1 div int(word > binary('zz'))");
    for (String mode : List.of("single", "stages")) {
      spark.conf().set(Settings.MODE, mode);
      Coverage.reset();
      assertThatThrownBy(rows.as(mode)::collectAsList).hasMessageContaining("DIVIDE_BY_ZERO");
      assertDifferent("Spark fails, and Narrows does not");
    }
  }

  private static void assertDifferent(String reason) {
    assertThat(Coverage.report().differences())
        .containsExactly(new CoverageReport.Reason(reason, 1));
  }

  /**
   * A value past the greatest in the footer, which Narrows believes. Spark does not look at the
   * statistics of text that it reads as bytes.
   */
  private Dataset<Row> withFalseStatistics() throws IOException {
    Path table = folder.resolve("table");
    spark
        .sql("SELECT explode(array('apple', 'berry', 'melon')) word")
        .write()
        .option("compression", "none")
        .option("parquet.enable.dictionary", "false")
        .option("parquet.page.write-checksum.enabled", "false")
        .parquet(table.toString());
    Path changed = folder.resolve("changed.parquet");
    try (Stream<Path> files = Files.list(table)) {
      Path file =
          files.filter(each -> each.toString().endsWith("parquet")).findFirst().orElseThrow();
      String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
      Files.writeString(changed, bytes.replace("berry", "zebra"), StandardCharsets.ISO_8859_1);
    }
    return spark.read().schema("word binary").parquet(changed.toString());
  }
}
