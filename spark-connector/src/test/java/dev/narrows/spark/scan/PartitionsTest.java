package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.scan.BothWays.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables in folders, whose names hold values. */
class PartitionsTest {
  @TempDir Path folder;
  private final BothWays both = new BothWays();

  @Test
  void takesPartitionValuesFromSpark() {
    String path =
        both.write(
            """
            SELECT * FROM VALUES
              (1, 'a b', DATE '1500-03-01', 1.5, TIMESTAMP '2020-01-01 01:02:03'),
              (2, '50%25/=:#?+', NULL, -2.0, NULL),
              (3, NULL, DATE '2024-02-29', NULL, NULL),
              (4, '007', NULL, NULL, NULL) AS t(id, s, d, n, t)\
            """,
            folder.resolve("a b%20c"), "s", "d", "n", "t");
    // A file that has the partition's column too, with another value.
    String nulls = "=__HIVE_DEFAULT_PARTITION__";
    both.write(
        "SELECT 5 id, 'file' s", Path.of(path, "s=folder", "d" + nulls, "n" + nulls, "t" + nulls));
    Dataset<Row> rows = both.spark.read().option("mergeSchema", "true").parquet(path);
    both.assertOffloaded(rows);
    both.assertOffloaded(rows.select("t", "id", "s").where("s IS NULL OR id = 2"));
    both.assertOffloaded(rows.where("s = 'none'").groupBy().count());
    both.assertOffloaded(rows.groupBy().count());
    assertThat(both.read(path, "n decimal(3,1), id int, t timestamp_ntz, s binary"))
        .isEqualTo(Fate.OFFLOADED);
  }

  @Test
  void readsPartitionColumnsOfEveryType() {
    String query =
        """
        SELECT id, id = 0 b, tinyint(-id) y, smallint(id) s, int(id) i, id * 3000000000 l,
          float(id / 10) f, if(id = 0, double('NaN'), -1e300) d, cast(id / 8 AS decimal(30, 4)) n,
          binary('x' || id) x, TIMESTAMP_NTZ '1000-01-01 00:00:00.000001' t,
          INTERVAL '1-2' YEAR TO MONTH * id m, INTERVAL '1 02:03:04.5' DAY TO SECOND * id h
        FROM range(0, 2, 1, 1)\
        """;
    StructType schema = both.spark.sql(query).schema();
    String[] partitions = Arrays.copyOfRange(schema.fieldNames(), 1, schema.size());
    String path = both.write(query, folder, partitions);
    Dataset<Row> rows = both.spark.read().schema(schema).parquet(path);
    both.assertOffloaded(rows);
    both.assertOffloaded(rows.where("d > 0 OR id = 7"));
  }

  @Test
  void neverOpensAPartitionThatIsRuledOut() throws IOException {
    String path = both.write("SELECT id, id p FROM range(0, 2, 1, 1)", folder, "p");
    Files.writeString(folder.resolve("p=1/damaged.parquet"), "This is not Parquet.");
    Files.createFile(folder.resolve("p=0/empty.parquet"));
    Files.writeString(folder.resolve("p=0/_hidden"), "This is not Parquet.");
    Dataset<Row> rows = both.spark.read().schema("id bigint, p int").parquet(path);
    both.assertOffloaded(rows.where("P < 1"));
    assertThat(both.run(rows)).isEqualTo(Fate.FAILED);
  }
}
