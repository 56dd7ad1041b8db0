package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Plan;
import io.substrait.proto.ReadRel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV and JSON files of many pieces, which DuckDB writes from a table that it then judges by. */
class TextFilesTest extends TableFixture {
  private static final String FLAT =
      """
      SELECT i AS id, nullif(hash(i) % 1000, 7)::BIGINT - 500 AS n, sqrt(i) AS root,
        DATE '1990-01-01' + (i // 10)::INT AS day, TIMESTAMP '2020-01-01' + to_microseconds(i * 1234567) AS moment,
        i % 3 = 0 AS flag, ['é', 'b', NULL, ''][i % 4 + 1] AS kind,
        md5(i::TEXT) || ['', ', "a"', E'\\n"\\r\\n', '}\\😀'][i % 4 + 1] AS note
      FROM range(45000) r(i)
      """;

  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM t WHERE id % 7 = 0 ORDER BY id",
          "SELECT kind, count(*) AS c, sum(n) AS s, max(note) AS m FROM t GROUP BY kind",
          "SELECT id, note FROM t WHERE id = 44000 OR id = 3",
          "SELECT count(*) AS c FROM t WHERE day > DATE '2001-01-01' AND moment < TIMESTAMP"
              + " '2020-01-01 15:00:00'",
          "SELECT count(*) AS c FROM t a JOIN t b ON a.id = b.n WHERE b.kind = 'b'");

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "t.csv#",
        "t.csv.gz#",
        "t.tsv.zst#(FORMAT csv, DELIMITER '\t')",
        "t.jsonl#",
        "t.json.gz#(FORMAT json, ARRAY true)"
      })
  void givesTheRowsThatWereWritten(String name, String options) throws Exception {
    export(name, FLAT, Objects.requireNonNullElse(options, ""));

    for (String query : QUERIES) {
      assertAgrees(query, FLAT);
    }
  }

  @Test
  void aValueLateInAFileWidensItsColumn() throws Exception {
    String rows =
        "SELECT i AS id, if(i = 299999, 'n/a', i::TEXT) AS a, if(i = 299999, '0.5', i::TEXT) AS b"
            + " FROM range(300000) r(i)";
    export("t.csv", rows, "");

    assertThat(rows("SELECT a, b FROM t WHERE id IN (1, 299999)"))
        .containsExactly("1,1.0", "n/a,0.5");
    assertFails(
        "SELECT sum(a) FROM read_csv('t.csv', types = {'a': 'bigint'})",
        ErrorCode.UNREADABLE_FILE,
        "line 300001 has 'n/a'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.jsonl"})
  void aFaultLateInAFileHasItsLine(String name) throws Exception {
    Path file = export(name, "SELECT i, i AS j FROM range(300000) r(i)", "");
    long lines = Files.readAllLines(file).size();
    Files.writeString(file, "{\"i\n", StandardOpenOption.APPEND);

    assertFails(
        "SELECT count(*) FROM t", ErrorCode.UNREADABLE_FILE, name, "line " + (lines + 1) + " ");
  }

  @Test
  void aCompressedFileThatIsCutShortFails() throws Exception {
    for (String name : List.of("t.csv.gz", "u.csv.zst")) {
      Path file = export(name, "SELECT i, md5(i::TEXT) FROM range(20000) r(i)", "");
      byte[] bytes = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(bytes, bytes.length - 100));

      assertFails("SELECT count(*) FROM " + name.charAt(0), ErrorCode.UNREADABLE_FILE, name);
    }
  }

  @Test
  void aFoldersFilesShareTheirTypes() throws IOException {
    text("t/day=1/a.csv", "id,zip,price,later\n1,99501,2,\n");
    text("t/day=2/b.tsv", "ZIP\tid\tprice\tlater\n01234\t2\t2.5\t2026-01-01\n");
    text("t/day=2/empty.csv", "");
    text("t/day=3/header.csv", "id,zip,price,later\n");

    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1,99501,2.0,null,1", "2,01234,2.5,2026-01-01,2");
    text("t/day=3/schema.json", "{}");
    assertFails("SELECT * FROM t", ErrorCode.SCHEMA_MISMATCH, "one format", "schema.json");
  }

  @Test
  void nestedJsonHasDuckDbsValues() throws Exception {
    String nested =
        """
        SELECT i AS id, if(i % 5 = 0, NULL, {'a': i, 'b': {'c': nullif(i % 3, 0)::TEXT || 'x'}}) AS s,
          [if(j = 1, NULL, {'k': j, 'l': range(j)}) FOR j IN range(i % 4)] AS items
        FROM range(30000) r(i)
        """;
    export("t.ndjson", nested, "(FORMAT json)");

    assertAgrees("SELECT * FROM t WHERE id % 11 < 2 ORDER BY id", nested);
    assertAgrees("SELECT count(t.s.b.c) AS c, sum(t.s.a) AS a FROM t", nested);
  }

  @Test
  void jsonOfMixedKindsStaysText() throws IOException {
    text(
        "t/a.json",
        """
        \ufeff{
          "id": 1, "any": {"x": [1.10, "}"]}, "big": 123456789012345678901, "s": {"v": null, "w": 1}
        }
        {"any": "text", "id": 2, "big": 1, "tags": []} {"id": 3, "any": 7}
        """);
    text("t/b.json", "[{\"id\": 4, \"tags\": [\"p\"], \"s\": {\"v\": 0.5, \"w\": \"z\"}}]");

    assertThat(rows("SELECT id, \"any\", big, tags, t.s.v, t.s.w FROM t"))
        .containsExactly(
            "1,{\"x\":[1.10,\"}\"]},123456789012345678901,null,null,1",
            "2,text,1,[],null,null",
            "3,7,null,null,null,null",
            "4,null,null,[p],0.5,z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          {"a": 1}~[2]~ # line 2 has a record that is not an object
          {"a": 1}~{"a": 1, "a": 2} # line 2 has the name 'a' twice
          {"a": 1}~~{"a": tru} # line 3 is not valid JSON
          [{"a": 1},~{"a": 2} # line 2 is not valid JSON
          {"a": "\\ud800"} # line 1 has
          """)
  void namesTheLineOfAFaultInJson(String saved, String message) throws IOException {
    text("t.json", saved.replace('~', '\n'));

    assertFails("SELECT * FROM t", ErrorCode.UNREADABLE_FILE, "t.json", message);
  }

  @Test
  void substraitsTextFilesAreReadByPlace() throws IOException {
    text("t.dat", "skipped\na|\nNA|'x|y'\n");
    ReadRel.Builder read = ReadRel.newBuilder();
    read.getBaseSchemaBuilder().addNames("first").addNames("second");
    for (int column = 0; column < 2; column++) {
      read.getBaseSchemaBuilder()
          .getStructBuilder()
          .addTypesBuilder()
          .getStringBuilder()
          .setNullability(io.substrait.proto.Type.Nullability.NULLABILITY_NULLABLE);
    }
    read.getLocalFilesBuilder()
        .addItemsBuilder()
        .setUriFile("t.dat")
        .getTextBuilder()
        .setFieldDelimiter("|")
        .setQuote("'")
        .setHeaderLinesToSkip(1)
        .setValueTreatedAsNull("NA");
    Plan.Builder plan = Plan.newBuilder();
    plan.addRelationsBuilder()
        .getRootBuilder()
        .addNames("a")
        .addNames("b")
        .getInputBuilder()
        .setRead(read);

    assertThat(rows(new Statement.Substrait(plan.build().toByteString())))
        .containsExactly("a,", "null,x|y");
  }
}
