package dev.narrows.cli;

import static dev.narrows.cli.Outcome.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results as files. DuckDB reads them back, and compares them with its own table. */
@Timeout(120)
class OutputTest {
  private static final String FLAT =
      """
      i AS id, (i % 100)::TINYINT AS tiny, nullif(i % 7, 0) / 3e0 AS ratio, i::FLOAT AS single,
      (i * -1.25)::DECIMAL(12, 2) AS price, (i * -1e25)::DECIMAL(38, 3) AS wide, i % 3 = 0 AS flag,
      DATE '1960-01-01' + i::INT AS day, TIME '01:02:03.5' AS clock, make_timestamp(i * 999) AS moment,
      to_timestamp(i) AS instant, ['é😀', NULL, '', E'=a;"b"\\n'][i % 4 + 1] AS note, md5(i::TEXT)::UUID AS key
      """;

  private static final String NESTED =
      """
      , if(i % 5 = 0, NULL, [nullif(j, 1) FOR j IN range(i % 4)]) AS list, MAP {'k': nullif(i % 2, 0)} AS map,
      if(i % 6 = 0, NULL, {'a': i, 'b': [{'c': 'x'}]}) AS struct
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "out.parquet, 130000, parquet",
    "out.parquet, 0, parquet",
    "out.jsonl.zst, 3000, json",
    "out.csv.gz, 3000, csv",
    "out.arrow, 3000, parquet",
    "out.arrows, 3000, parquet"
  })
  void holdsEveryValue(String name, int rowCount, String lastFormat) throws SQLException {
    Path source = folder.resolve("source.parquet");
    Path output = folder.resolve(name);
    boolean isCsv = lastFormat.equals("csv");
    try (var duckDb = DuckDb.inMemory()) {
      DuckDb.execute(
          duckDb,
          "CREATE TABLE expected AS SELECT %s FROM range(%d) r(i); COPY expected TO %s"
              .formatted(isCsv ? FLAT : FLAT + NESTED, rowCount, DuckDb.literal(source)));

      run("sql", "--output", output, isCsv ? "--exact" : "--threads=2", all(source)).succeeded();
      if (name.contains(".arrow")) {
        // DuckDB has no reader for it.
        Path converted = folder.resolve("converted.parquet");
        run("sql", "--output", converted, all(output)).succeeded();
        output = converted;
      }

      DuckDb.execute(
          duckDb,
          "CREATE TABLE actual AS FROM expected LIMIT 0; COPY actual FROM %s (FORMAT %s)"
              .formatted(
                  DuckDb.literal(output), isCsv ? "csv, allow_quoted_nulls false" : lastFormat));
      assertThat(Answer.query(duckDb, "FROM actual EXCEPT ALL FROM expected").rows()).isEmpty();
      assertThat(Answer.query(duckDb, "FROM expected EXCEPT ALL FROM actual").rows()).isEmpty();
    }
  }

  @Test
  void aFileIsReplacedOnlyOnceItIsWhole() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "n\n1\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);

    run("sql", "-o", link, "SELECT 1 / (n - 90000) FROM generate_series(1, 99999) n")
        .failed(1, "DIVISION_BY_ZERO");
    assertThat(file).hasContent("n\n1\n");

    run("sql", "-o", link, "SELECT n + 1 AS n FROM '" + file + "'").succeeded();
    assertThat(file).hasContent("n\n2\n");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out.csv", "link.csv");
  }

  @Test
  void csvHasNoFormulas() {
    String sql =
        "SELECT '@a' AS \"=name\", ' +1' AS b, chr(39) || 'c' AS c, -1.5 AS d, 'x;=y' AS e";

    assertThat(run("sql", "--format", "csv", sql).succeeded())
        .isEqualTo("'=name,b,c,d,e\n'@a,' +1,''c,-1.5,\"x;'=y\"\n");
  }

  @Test
  void withoutAFormatAPipeGetsExactCsvAndAFileGetsSafeCsv() {
    String sql = "SELECT '+44 20' AS phone FROM generate_series(1, 500)";
    Devices redirected = new Devices(false, false, /* outputIsFile= */ true, false, () -> 80);

    assertThat(run("sql", sql).succeeded()).isEqualTo("phone\n" + "+44 20\n".repeat(500));
    assertThat(Outcome.on(redirected, "", "sql", sql).succeeded())
        .isEqualTo("phone\n" + "'+44 20\n".repeat(500));
  }

  @Test
  void statementsRunInTurnUntilOneFails() {
    Outcome outcome =
        Outcome.pipe(
            "SELECT ';' AS a;\n\\format json\nSELECT 2 AS b;\n\nSELECT c;\nSELECT 4", "sql");

    assertThat(outcome.out()).isEqualTo("a\n\";\"\n{\"b\":2}\n");
    assertThat(outcome.err()).startsWith("narrows: ").endsWith("starts on line 5\n");
    assertThat(outcome.status()).isOne();
  }

  @Test
  void aFileIsKeptUnlessAScriptGivesWhatItCanHold() throws IOException {
    Path file = Files.writeString(folder.resolve("out.arrow"), "old");

    run("sql", "-o", file, "SELECT 1; SELECT 2").failed(1, "one result");
    run("sql", "-o", file, "\\rows 5").failed(1, "No statement gave a result");
    assertThat(file).hasContent("old");
  }

  @Test
  void jsonKeepsColumnsOfOneName() {
    assertThat(run("sql", "--format", "json", "SELECT 1 AS a, 0.10 AS a, NULL AS a_1").succeeded())
        .isEqualTo("{\"a\":1,\"a_2\":0.10,\"a_1\":null}\n");
  }

  @Test
  void mistakesAreNamed() {
    run("sql", "-o", folder.resolve("out.xlsx"), "SELECT 1").failed(2, "--format");
    run("sql", "-o", folder.resolve("no/out.csv"), "SELECT 1").failed(1, "does not exist");
    run("sql", "-o", folder.resolve("out.parquet"), "SELECT INTERVAL '1' DAY AS gap")
        .failed(1, "gap");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aTableTakesOptions() throws IOException {
    String table =
        "--table=s.t=" + Files.writeString(folder.resolve("t.txt"), "a=1\n03/04/2026=2\n");

    assertThat(
            run(
                    "sql",
                    table,
                    "--table-option=s.t.format=csv",
                    "--table-option=s.t.delim==",
                    "--table-option=s.t.date_order=dmy",
                    "--format=csv",
                    "SELECT * FROM \"s.t\"")
                .succeeded())
        .isEqualTo("a,1\n2026-04-03,2\n");
    run("sql", table, "--table-option=other.skip=1", "SELECT 1").failed(2, "other.skip");
  }

  private static String all(Path file) {
    return "SELECT * FROM '" + file + "'";
  }
}
