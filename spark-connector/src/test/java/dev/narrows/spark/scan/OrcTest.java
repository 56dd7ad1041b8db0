package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Settings;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ORC files that Spark writes, and reads both ways. */
class OrcTest {
  private static final String ROWS =
      """
      SELECT id, tinyint(id % 9) tiny, float(id / 3) single, id % 2 = 0 flag, nullif(concat('é', id % 4), 'é0') note,
        binary(string(id)) bytes, cast(id * -1.25 AS decimal(12, 2)) price, cast(id * 1e20 AS decimal(38, 5)) wide,
        date_add(DATE '1950-01-01', int(id)) day, timestamp_micros(id * 987654321001 - 500000000000000) moment,
        if(id % 5 = 0, NULL, named_struct('a', id, 'b', array(string(id), NULL))) details,
        map(id, double(id)) pairs, cast(NULL AS struct<a: int, b: struct<c: string>>) absent, int(id % 2) part
      FROM range(0, 3000, 1, 1)
      """;

  @TempDir Path folder;

  private final BothWays both = new BothWays();

  @Test
  void everyTypeIsOffloaded() {
    both.set("spark.sql.files.maxPartitionBytes", "20k");
    Dataset<Row> table = write(ROWS, "part");

    both.assertOffloaded(table);
    both.assertOffloaded(
        table.where("id > 2990 AND note = 'é3'").selectExpr("details.b", "absent.b.c", "PART"));
    both.assertOffloaded(table.groupBy("note").sum("price"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DATE '1582-10-04' v", "TIMESTAMP '1850-01-01 00:00:00' v", "1 _col0"})
  void whatSparkReadsInItsOwnWayIsRunAgain(String column) {
    assertThat(both.run(write("SELECT " + column))).isEqualTo(BothWays.Fate.RERUN);
  }

  @Test
  void otherTypesAreLeftToSpark() {
    both.assertLeft(write("SELECT TIMESTAMP_NTZ '2020-01-01 00:00:00' v"), "An ORC column");

    Dataset<Row> converted =
        both.spark.read().schema("v string, absent int").orc(folder.toString());
    assertThat(both.run(converted)).isEqualTo(BothWays.Fate.RERUN);
  }

  private Dataset<Row> write(String query, String... partitionColumns) {
    both.set(Settings.ENABLED, "false");
    both.spark
        .sql(query)
        .write()
        .mode("append")
        .partitionBy(partitionColumns)
        .orc(folder.toString());
    return both.spark.read().orc(folder.toString());
  }
}
