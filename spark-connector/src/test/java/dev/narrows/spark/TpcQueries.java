package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.CaseFiles;
import dev.narrows.spark.differential.Comparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;

/**
 * TPC-H and TPC-DS in Spark's dialect, as tests that they are offloaded whole with Spark's answers.
 * {@code -Dtpch} and {@code -Dtpcds} name the folders that {@code narrows generate} has written.
 */
public final class TpcQueries {
  private TpcQueries() {}

  public static Stream<DynamicTest> in(SparkSession session, String suite) throws IOException {
    String data =
        Objects.requireNonNull(System.getProperty(suite), () -> "Give the data with -D" + suite);
    try (Stream<Path> tables = Files.list(Path.of(data))) {
      tables
          .filter(table -> table.toString().endsWith(".parquet"))
          .forEach(
              table ->
                  session
                      .read()
                      .parquet(table.toString())
                      // Spark's queries know this column by the name of an older TPC-DS.
                      .withColumnRenamed("c_last_review_date_sk", "c_last_review_date")
                      .createOrReplaceTempView(
                          table.getFileName().toString().replace(".parquet", "")));
    }
    List<Path> files = CaseFiles.in(Suites.FOLDER.resolve(suite), System.getProperty("match", ""));
    int every = Integer.getInteger("tpc.every", 1);
    return IntStream.iterate(0, index -> index < files.size(), index -> index + every)
        .mapToObj(files::get)
        .map(
            file ->
                DynamicTest.dynamicTest(
                    suite + " " + file.getFileName(),
                    () -> check(session, Files.readString(file))));
  }

  private static void check(SparkSession session, String sql) {
    Comparison comparison = Comparison.of(session.sql(sql));
    // At a small scale, TPC-DS query 90 divides by zero in Spark too.
    assertThat(comparison.needsRerun()).as("%s", comparison.ours()).isFalse();
    assertThat(comparison.differenceAfterRerun()).isEmpty();
    assertThat(comparison.isOffloadedWhole())
        .as("Offloaded whole, despite %s", comparison.reasons())
        .isTrue();
    assertThat(comparison.difference()).isEmpty();
  }
}
