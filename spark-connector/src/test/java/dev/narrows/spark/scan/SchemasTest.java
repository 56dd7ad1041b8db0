package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.scan.BothWays.Fate;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables whose files differ from their schema, and from each other. */
class SchemasTest {
  @TempDir Path folder;
  private final BothWays both = new BothWays();

  @Test
  void findsColumnsAndFieldsByNameAndWidensThem() {
    both.write(
        "SELECT 1 a, named_struct('x', 1, 'y', 'p') s, array(named_struct('u', 1)) l", folder);
    both.write("SELECT named_struct('Z', 2.5, 'X', 2L) S, 'new' b, 2L A", folder);
    String path =
        both.write(
            "SELECT if(id = 0, NULL, named_struct('w', id)) s FROM range(0, 2, 1, 1)", folder);
    String schema =
        "b string, a bigint, s struct<z: decimal(5,2), x: bigint>, l array<struct<v: int>>";
    for (String caseSensitive : List.of("false", "true")) {
      both.set("spark.sql.caseSensitive", caseSensitive);
      Dataset<Row> rows = both.spark.read().schema(schema).parquet(path);
      both.assertOffloaded(rows);
      both.assertOffloaded(rows.selectExpr("s.x", "s IS NULL"));
    }
    both.set("spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing", "true");
    assertThat(both.read(path, schema)).isEqualTo(Fate.LEFT);
  }

  @Test
  void readsAMergedSchema() {
    both.write("SELECT 1 a, map('k', named_struct('x', 1)) m", folder);
    String path = both.write("SELECT map('k', named_struct('y', 2)) m, interval 3 days d", folder);
    both.assertOffloaded(both.spark.read().option("mergeSchema", "true").parquet(path));
  }

  @Test
  void failsWhereSparkDoesEvenIfNoRowPasses() {
    both.set("spark.sql.caseSensitive", "true");
    String path = both.write("SELECT 1 a, 2 A, 3L n, 4 id, named_struct('x', 1, 'X', 2) s", folder);
    assertThat(both.read(path, "A int, s struct<X: int>")).isEqualTo(Fate.OFFLOADED);
    both.set("spark.sql.caseSensitive", "false");
    assertThat(both.read(path, "n bigint")).isEqualTo(Fate.OFFLOADED);
    for (String column : List.of("a int", "s struct<x: int>", "n int", "n struct<x: int>")) {
      Dataset<Row> rows = both.spark.read().schema("id int, " + column).parquet(path);
      assertThat(both.run(rows.where("id + 1 = 0"))).as(column).isEqualTo(Fate.FAILED);
    }
  }

  @Test
  void leavesTextThatIsNotUtf8ToSpark() {
    String path = both.write("SELECT x'61ff' b, cast(x'c3' AS string) s", folder);
    assertThat(both.read(path, "b binary, s binary")).isEqualTo(Fate.OFFLOADED);
    assertThat(both.read(path, "b string")).isEqualTo(Fate.RERUN);
    assertThat(both.read(path, "s string")).isEqualTo(Fate.RERUN);
    Dataset<Row> rows = both.spark.read().parquet(path);
    assertThat(both.run(rows.where("s > 'a'").groupBy().count())).isNotEqualTo(Fate.LEFT);
    assertThat(both.run(rows.selectExpr("count(s)", "max(s)"))).isNotEqualTo(Fate.LEFT);
  }
}
