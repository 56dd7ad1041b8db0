package dev.narrows.server;

import static dev.narrows.server.DeltaLog.add;
import static dev.narrows.server.DeltaLog.field;
import static dev.narrows.server.DeltaLog.metadata;
import static dev.narrows.server.DeltaLog.nameOf;
import static dev.narrows.server.DeltaLog.protocol;
import static dev.narrows.server.DeltaLog.remove;
import static dev.narrows.server.DeltaLog.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as the protocol spells them. {@code LakehouseIT} reads those that Delta itself writes. */
class DeltaTablesTest extends TableFixture {
  private static final String IDS = metadata("none", List.of(), field("id", "long", 1));

  @Test
  void readsTheCurrentSnapshot() throws Exception {
    write("t/a.parquet", "SELECT 1::INT AS id");
    write("t/b c%.parquet", "SELECT 2::BIGINT AS id");
    write("t/uncommitted.parquet", "SELECT 3::BIGINT AS id");
    text("t/" + nameOf(0), protocol() + IDS);
    assertThat(rows("SELECT count(id) FROM t")).containsExactly("0");

    text("t/" + nameOf(1), add("a.parquet", "{}") + add("b%20c%25.parquet", "{}"));
    assertThat(rows("SELECT id FROM t")).containsExactly("1", "2");

    text("t/" + nameOf(2), remove("a.parquet"));
    assertThat(rows("SELECT id FROM delta_scan('t')")).containsExactly("2");
    assertFails("SELECT * FROM 't/*.parquet'", ErrorCode.UNSUPPORTED, "its own folder");
  }

  @Test
  void leavesOutDeletedRows() throws Exception {
    String all = "SELECT i AS id, 'n' || i % 5 AS note, [i] AS list FROM range(30000) r(i)";
    write("t/a.parquet", all, ", ROW_GROUP_SIZE 10240");
    int[] deleted =
        IntStream.range(0, 30000).filter(id -> id < 10240 || (id < 20000 && id % 3 == 0)).toArray();
    String list = "{\"type\":\"array\",\"elementType\":\"long\",\"containsNull\":true}";
    text(
        "t/" + nameOf(0),
        protocol("deletionVectors")
            + metadata(
                "none",
                List.of(),
                field("id", "long", 1),
                field("note", "string", 2),
                field("list", list, 3))
            + add("a.parquet", "{}"));
    assertThat(rows("SELECT count(note) FROM t")).containsExactly("30000");
    text("t/" + nameOf(1), remove("a.parquet") + add("a.parquet", "{}", deleted));

    String live = all + " WHERE NOT (i < 10240 OR (i < 20000 AND i % 3 = 0))";
    assertAgrees("SELECT * FROM t ORDER BY id", live);
    assertAgrees("SELECT count(*) AS c, min(id) AS m FROM t", live);
    assertAgrees("SELECT note FROM t WHERE id IN (5, 10242, 10243, 29999)", live);
  }

  @ParameterizedTest
  @CsvSource({"name, p", "id, other"})
  void mapsColumns(String mode, String prefix) throws Exception {
    // The file also has a column that was dropped, under a name that another now has.
    write(
        "t/a.parquet",
        "SELECT 9 AS added, 1::BIGINT AS p1, {'p4': 'x'} AS p3".replace("p", prefix),
        ", FIELD_IDS {added: 9, p1: 1, p3: {__duckdb_field_id: 3, p4: 4}}".replace("p", prefix));
    text(
        "t/" + nameOf(0),
        protocol("columnMapping")
            + metadata(
                mode,
                List.of("day"),
                field("id", "long", 1),
                field("day", "date", 2),
                field(
                    "details", struct(field("renamed", "string", 4), field("more", "long", 6)), 3),
                field("added", "integer", 5))
            + add("a.parquet", "{\"p2\":\"2026-04-13\"}"));

    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1,2026-04-13,Struct[fields=[x, null]],null");
    assertThat(rows("SELECT t.details.renamed FROM t WHERE day > DATE '2026-01-01'"))
        .containsExactly("x");
    assertThat(rows("SELECT id FROM t WHERE day IS NULL")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"somethingNew", "catalogManaged", "variantShredding-preview"})
  void refusesAFeatureByName(String feature) throws IOException {
    text("t/" + nameOf(0), protocol(feature) + IDS);

    assertFails("SELECT * FROM t", ErrorCode.UNSUPPORTED, feature);
  }

  @ParameterizedTest
  @CsvSource({
    "2024-03-10 02:00:00, 2024-03-10T02:00",
    "2024-03-10T02:00:00.000001Z, 2024-03-10T02:00:00.000001",
    "1500-01-01, 1500-01-01T00:00"
  })
  void aPartitionsTimestampIsInUtc(String logged, String expected) throws Exception {
    write("t/a.parquet", "SELECT 1::BIGINT AS id");
    text("t/damaged.parquet", "");
    text(
        "t/" + nameOf(0),
        protocol()
            + metadata(
                "none", List.of("moment"), field("id", "long", 1), field("moment", "timestamp", 2))
            + add("a.parquet", "{\"moment\":\"" + logged + "\"}")
            + add("damaged.parquet", "{\"moment\":null}"));

    assertThat(rows("SELECT moment FROM t WHERE moment IS NOT NULL")).containsExactly(expected);
  }

  @Test
  void aLogNamesNoFileThatAQueryCouldNot() throws Exception {
    Path secret = write("../secret.parquet", "SELECT 1::BIGINT AS id");
    for (String path : List.of("../../secret.parquet", secret.toUri().toString())) {
      text("t/" + nameOf(0), protocol() + IDS + add(path, "{}"));

      assertFails("SELECT * FROM t", ErrorCode.PERMISSION_DENIED);
    }
    text("t/" + nameOf(0), protocol() + IDS + add("vacuumed.parquet", "{}"));
    assertFails("SELECT * FROM t", ErrorCode.UNREADABLE_FILE, "vacuumed.parquet", "missing");
  }
}
