package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Settings;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.scan.BothWays.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables of the catalog, and files that lie in odd places or change. */
class TablesIT {
  @TempDir Path folder;
  private final BothWays both = new BothWays();

  @Test
  void readsCatalogAndBucketedTables() {
    both.set(Settings.ENABLED, "false");
    both.spark.sql(
        """
        CREATE TABLE scanned USING parquet PARTITIONED BY (p) CLUSTERED BY (id) INTO 2 BUCKETS
        LOCATION '%s' AS SELECT id, id %% 2 p FROM range(0, 20, 1, 1)\
        """
            .formatted(folder));
    try {
      both.assertOffloaded(
          both.spark.sql("SELECT P, id FROM scanned WHERE P = 1 AND ID IN (3, 4)"));
      both.assertOffloaded(
          both.spark.sql("SELECT a.id, b.p FROM scanned a JOIN scanned b USING (id)"));
      both.spark.sql("ALTER TABLE scanned ADD COLUMN d int DEFAULT 7");
      both.assertOffloaded(both.spark.sql("SELECT id FROM scanned"));
      assertThat(both.sql("SELECT id, d FROM scanned")).isEqualTo(Fate.LEFT);
      assertThat(both.reasons()).contains("default value");
    } finally {
      both.spark.sql("DROP TABLE scanned");
    }
  }

  @Test
  void dividesRowGroupsAmongTasksAsSparkDoes() {
    both.set("parquet.block.size", "2000");
    String path = both.write("SELECT id FROM range(0, 3000, 1, 1)", folder);
    both.set("spark.sql.files.maxPartitionBytes", "3000");
    Dataset<Row> rows = both.spark.read().parquet(path).selectExpr("id", "spark_partition_id() p");
    assertThat(both.run(rows)).isEqualTo(Fate.LEFT);
    assertThat(Coverage.report().offloadedOperators()).isPositive();
    assertThat(rows.select("p").distinct().count()).isGreaterThan(3);
  }

  @Test
  void seesFilesThatAreReplaced() throws IOException {
    // Without checksums, whose length varies, files of one number have one size.
    both.set("parquet.page.write-checksum.enabled", "false");
    Path file = onlyFile(both.write("SELECT 1 a", folder.resolve("table")));
    Dataset<Row> rows = both.spark.read().parquet(file.toString());
    both.assertOffloaded(rows);

    replace(file, "SELECT 2 a");
    assertThat(both.run(rows)).isEqualTo(Fate.FAILED);
    Files.delete(file.resolveSibling("." + file.getFileName() + ".crc"));
    replace(file, "SELECT 3 a");
    both.assertOffloaded(rows);
    replace(file, "SELECT 4 a, 'longer' b");
    assertThat(both.run(rows)).isIn(Fate.FAILED, Fate.RERUN);
    Files.delete(file);
    assertThat(both.run(rows)).isEqualTo(Fate.FAILED);
  }

  @Test
  void saysWhyAScanStaysInSpark() throws IOException {
    String path = both.write("SELECT 1 a", folder.resolve("table"));
    both.assertLeft(
        both.spark.read().parquet(path).select("_metadata.row_index"), "metadata column");
    both.assertLeft(
        both.spark.read().option("ignoreCorruptFiles", true).parquet(path), "ignoreCorrupt");

    Path text = Files.writeString(folder.resolve("a.csv"), "1\n");
    both.assertLeft(both.spark.read().schema("a int").csv(text.toString()), "CSV files");
    Metadata id = new MetadataBuilder().putLong("parquet.field.id", 1).build();
    StructType withId = new StructType().add("a", DataTypes.IntegerType, true, id);
    both.assertLeft(both.spark.read().schema(withId).parquet(path), "field ids");
    both.set("spark.sql.parquet.filterPushdown", "false");
    both.assertLeft(both.spark.read().parquet(path), "filterPushdown");
    both.set("spark.sql.parquet.filterPushdown", "true");
    both.set("spark.sql.parquet.enableVectorizedReader", "false");
    both.assertLeft(both.spark.read().parquet(path), "enableVectorizedReader");
  }

  @Test
  void opensOnlyTheBucketsThatSparkWould() throws IOException {
    both.set(Settings.ENABLED, "false");
    both.spark.sql(
        "CREATE TABLE buckets USING parquet CLUSTERED BY (id) INTO 2 BUCKETS LOCATION '%s' AS FROM range(0, 20, 1, 1)"
            .formatted(folder));
    try {
      // Every row is now in both buckets, so a scan that opened both would find it twice.
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.filter(each -> each.toString().endsWith("parquet")).toList()) {
          String other = file.toString().contains("_00000.") ? "00001" : "00000";
          Files.copy(file, folder.resolve("copy_" + other + ".parquet"));
        }
      }
      both.spark.catalog().refreshTable("buckets");
      Dataset<Row> one = both.spark.sql("SELECT id FROM buckets WHERE id = 3");
      both.assertOffloaded(one);
      assertThat(one.collectAsList()).hasSize(1);

      Files.move(folder.resolve("copy_00000.parquet"), folder.resolve("stray.parquet"));
      both.spark.catalog().refreshTable("buckets");
      both.assertOffloaded(both.spark.sql("SELECT id FROM buckets WHERE id IN (3, 4, 5)"));
    } finally {
      both.spark.sql("DROP TABLE buckets");
    }
  }

  @Test
  void readsFilesOfAnyNameAndThroughLinks() throws IOException {
    Path file = onlyFile(both.write("SELECT 1 a", folder.resolve("plain")));
    Path table = Files.createDirectory(folder.resolve("a b%20+#;&'"));
    List<String> names = List.of("a b", "%41%", "[1]{a,b}*?", "#+;=\\\"", "line\nbreak", "a.csv");
    for (String name : names) {
      Files.copy(file, table.resolve(name));
    }
    Files.createSymbolicLink(table.resolve("link"), file);
    Path link = Files.createSymbolicLink(folder.resolve("link"), table);
    for (Path path : List.of(table, link)) {
      Dataset<Row> rows = both.spark.read().schema("a int").parquet(path.toString());
      both.assertOffloaded(rows);
      assertThat(rows.count()).isEqualTo(names.size() + 1);
    }
  }

  @Test
  void letsSparkIgnoreAMissingFile() throws IOException {
    Path first = onlyFile(both.write("SELECT 1 a", folder));
    String path = both.write("SELECT 2 a", folder);
    Dataset<Row> rows = both.spark.read().option("ignoreMissingFiles", true).parquet(path);
    both.assertOffloaded(rows);
    Files.delete(first);
    assertThat(both.run(rows)).isEqualTo(Fate.RERUN);
  }

  private void replace(Path file, String query) throws IOException {
    Path other = onlyFile(both.write(query, Files.createTempDirectory(folder, "other")));
    Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);
  }

  private static Path onlyFile(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow();
    }
  }
}
