package dev.narrows.spark.planning;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands above an offloaded subtree sees the partitions and the order that Spark gives. */
class PartitionsTest {
  private static final String JOIN = "SELECT id, amount, town FROM sales JOIN shops USING (shop)";

  private final SparkSession session = Sales.session();

  @Test
  void aScanKeepsItsPartitionsAndTheirOrder() {
    assertSamePartitions(() -> session.sql("SELECT id, amount + 1 FROM sales WHERE amount > 500"));
    assertSamePartitions(() -> session.table("sales").coalesce(1));
    assertSamePartitions(() -> session.table("sales").sortWithinPartitions("amount", "id"));
    assertSamePartitions(() -> session.table("sales").union(session.table("sales")));
  }

  @Test
  void functionsOfThePartitionGiveSparksValues() {
    for (String call :
        List.of(
            "spark_partition_id()",
            "monotonically_increasing_id()",
            "rand(7)",
            "input_file_name()")) {
      assertSamePartitions(() -> session.sql("SELECT id, " + call + " FROM sales WHERE shop = 3"));
    }
    assertSamePartitions(() -> session.table("sales").sample(0.01, 7));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void explicitPartitioningStands(boolean isAdaptive) {
    session.conf().set("spark.sql.adaptive.enabled", isAdaptive);
    assertSamePartitions(
        () -> session.sql(JOIN).repartition(5, col("town")).sortWithinPartitions("id"));
    assertSamePartitions(
        () ->
            session
                .table("sales")
                .repartition(5, col("shop"))
                .groupBy("shop")
                .count()
                .sortWithinPartitions("shop"));
    assertThat(partitions(session.sql(JOIN).repartition(7))).hasSize(7);
    assertThat(partitions(session.sql(JOIN).coalesce(1))).hasSize(1);
    assertThat(Plans.nodes(session.sql(JOIN).repartition(7))).contains("NarrowsJoin");
  }

  @Test
  void aLargeResultIsReadInParallel() {
    List<List<String>> partitions = partitions(session.sql(JOIN));

    assertThat(partitions).hasSize(2);
    assertThat(partitions).allSatisfy(rows -> assertThat(rows).hasSizeGreaterThan(Sales.ROWS / 3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSortedResultStaysSortedAcrossPartitions(boolean isAdaptive) {
    session.conf().set("spark.sql.adaptive.enabled", isAdaptive);
    Supplier<Dataset<Row>> sorted = () -> session.sql(JOIN + " ORDER BY amount, id");
    List<String> expected = Plans.withoutNarrows(session, () -> Plans.rows(sorted.get()));

    assertThat(partitions(sorted.get()).stream().flatMap(List::stream)).isEqualTo(expected);
    assertThat(Stream.of((Row[]) sorted.get().take(3)).map(Row::toString))
        .isEqualTo(expected.subList(0, 3));
    assertThat(Stream.of((Row[]) sorted.get().tail(3)).map(Row::toString))
        .isEqualTo(expected.subList(Sales.ROWS - 3, Sales.ROWS));
  }

  @Test
  void writtenFilesKeepTheOrderThatWasAskedFor() throws IOException {
    Path folder = Sessions.temporaryFolder().resolve("out");
    session
        .sql(JOIN)
        .sortWithinPartitions("town", "id")
        .write()
        .partitionBy("town")
        .csv("" + folder);

    int rows = 0;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".csv")).toList()) {
        List<String> lines = Files.readAllLines(file);
        assertThat(lines.stream().map(line -> Long.valueOf(line.split(",", -1)[0]))).isSorted();
        rows += lines.size();
      }
    }
    assertThat(rows).isEqualTo(Sales.ROWS);
  }

  @Test
  void aBucketedTableIsWrittenWithSparksBuckets() {
    session.sql(JOIN).write().bucketBy(4, "id").sortBy("id").saveAsTable("bucketed_sales");
    String lookUp = "SELECT * FROM bucketed_sales WHERE id IN (5, 77, 12345)";

    assertThat(Plans.withoutNarrows(session, () -> Plans.rows(session.sql(lookUp)))).hasSize(3);
  }

  private void assertSamePartitions(Supplier<Dataset<Row>> query) {
    assertThat(partitions(query.get()))
        .isEqualTo(Plans.withoutNarrows(session, () -> partitions(query.get())));
  }

  private static List<List<String>> partitions(Dataset<Row> query) {
    return query.javaRDD().map(row -> row.mkString("[", ",", "]")).glom().collect().stream()
        .map(List::copyOf)
        .toList();
  }
}
