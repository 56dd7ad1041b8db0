package dev.narrows.cli;

import static dev.narrows.cli.Outcome.pipe;
import static dev.narrows.cli.Outcome.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.server.NarrowsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class NarrowsCommandTest {
  private static final String QUERY =
      "SELECT r_regionkey AS id, r_name FROM region WHERE r_regionkey < 2 ORDER BY id";
  private static final String CSV = "id,r_name\n0,AFRICA\n1,AMERICA\n";

  @TempDir static Path data;
  private static NarrowsServer server;

  @TempDir Path scratch;

  @BeforeAll
  static void generateAndServe() throws IOException {
    run("generate", "tpch", "--scale", "0.001", data).succeeded();
    server = NarrowsServer.start(data, EngineSettings.defaults(), 0);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void oneShotCommandsReadFilesByPath() {
    Path region = data.resolve("region.parquet");
    String sql = "SELECT count(*) AS n FROM r, '" + region + "'";
    assertThat(run("sql", "--table", "r=" + data + "/reg*", "--format", "csv", sql).succeeded())
        .containsIgnoringNewLines("n25");
    run("sql", "--server", server.url(), "SELECT * FROM '../*'").failed(1, "PERMISSION_DENIED");
    run("serve", "--allow", data.resolve("absent")).failed(1, "--allow", "absent");
  }

  @Test
  void printsATable() {
    assertThat(run("sql", "--data", data, "--format", "table", QUERY).succeeded())
        .isEqualTo(
            """
            id | r_name
            ---+--------
             0 | AFRICA
             1 | AMERICA
            (2 rows)
            """);
  }

  @Test
  void printsNestedValues() throws Exception {
    try (var duckDb = DuckDb.inMemory()) {
      DuckDb.execute(
          duckDb,
          """
          COPY (
            SELECT ['it''s', 'NULL', NULL] AS l, MAP {1: [DATE '2020-01-02']} AS m,
              {'say': '"hi"', 'price': 1.50} AS s
          ) TO %s
          """
              .formatted(DuckDb.literal(scratch.resolve("nested.parquet"))));
    }
    String query = "SELECT * FROM nested";

    assertThat(run("sql", "--data", scratch, "--format", "table", query).succeeded())
        .contains(
            "['it''s', 'NULL', NULL] | {1: [2020-01-02]} | {'say': '\"hi\"', 'price': 1.50}\n");
    assertThat(run("sql", "--data", scratch, "--format", "csv", query).succeeded())
        .isEqualTo(
            """
            l,m,s
            "['it''s', 'NULL', NULL]",{1: [2020-01-02]},"{'say': '""hi""', 'price': 1.50}"
            """);
  }

  @Test
  void printsEveryRowOfALongTable() {
    assertThat(
            run("sql", "--data", data, "--format", "table", "SELECT o_orderkey FROM orders, region")
                .succeeded())
        .hasLineCount(7503)
        .endsWith("(7,500 rows)\n");
  }

  @Test
  void readsSqlFromAFileOrStandardInput() throws IOException {
    Path file = Files.writeString(scratch.resolve("query.sql"), "\ufeff" + QUERY + ";\r\n");

    assertThat(run("sql", "--data", data, "--format", "csv", "--file", file).succeeded())
        .isEqualTo(CSV);
    assertThat(pipe(QUERY, "sql", "--server", server.url(), "--format", "csv").succeeded())
        .isEqualTo(CSV);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plan.substrait", "plan.json"})
  void plansRunAndExplainHereAndOnAServer(String fileName) throws IOException {
    Path plan = scratch.resolve(fileName);
    for (String target : List.of("--data=" + data, "--server=" + server.url())) {
      run("plan", target, "--output", plan, QUERY).succeeded();

      assertThat(Files.readAllBytes(plan)[0] == '{').isEqualTo(fileName.endsWith(".json"));
      assertThat(run("run", target, "--format", "csv", plan).succeeded()).isEqualTo(CSV);
      assertThat(run("explain", target, "--plan", plan).succeeded())
          .contains("Scan region")
          .isEqualTo(run("explain", target, QUERY).succeeded());
    }
  }

  @Test
  void ourOwnRelationsSurviveJson() {
    Path plan = scratch.resolve("plan.json");
    String query =
        """
        WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 3)
        SELECT sum(m) AS total FROM t, generate_series(1, n) AS m\
        """;
    run("plan", "--data", data, "--output", plan, query).succeeded();
    assertThat(run("run", "--data", data, "--format", "csv", plan).succeeded().lines())
        .containsExactly("total", "10");
  }

  @Test
  void validateListsEveryFault() throws IOException {
    Path plan = scratch.resolve("plan.json");
    run("plan", "--data", data, "--output", plan, QUERY).succeeded();
    assertThat(run("validate", "--data", data, plan).succeeded()).isEqualTo("The plan is valid\n");
    assertThat(run("validate", plan).succeeded()).contains("without its tables");

    String faulty =
        Files.readString(plan).replace("\"lt:", "\"novel:").replace("\"sorts\"", "\"shuffles\"");
    Outcome outcome = pipe(faulty, "validate", "-");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).isEqualTo("narrows: The plan has 2 faults\n");
    assertThat(outcome.out().lines())
        .satisfiesExactly(
            line ->
                assertThat(line).startsWith("UNSUPPORTED: The unknown field 'shuffles' of SortRel"),
            line ->
                assertThat(line)
                    .startsWith("UNKNOWN_FUNCTION: ")
                    .contains("novel(", "filter.condition)"));
  }

  @Test
  void valuesKeepTheirDigits() {
    String sql =
        "SELECT DATE '2024-02-29' AS d, TIMESTAMP '1969-12-31 23:59:59.25' AS t,"
            + " 0.00000001 AS n, TRUE AS b, CAST(NULL AS INT) AS i";

    assertThat(run("sql", "--data", data, "--format", "csv", sql).succeeded())
        .isEqualTo("d,t,n,b,i\n2024-02-29,1969-12-31 23:59:59.25,0.00000001,true,\n");
  }

  @Test
  void textStaysText() {
    String sql = "SELECT 'a,\"b\"' AS quoted, '' AS nothing, '=1+1' AS formula, -1 AS negative";

    assertThat(run("sql", "--data", data, "--format", "csv", "--exact", sql).succeeded())
        .endsWith("\n\"a,\"\"b\"\"\",\"\",=1+1,-1\n");
    assertThat(run("sql", "--data", data, "--format", "csv", sql).succeeded())
        .endsWith(",'=1+1,-1\n");
    assertThat(
            run("sql", "--data", data, "--format", "table", "SELECT 'é\033[2J\n' AS s").succeeded())
        .contains("é\\u001b[2J\\n\n");
  }

  @Test
  void failuresNameTheirCause() {
    Path absent = scratch.resolve("absent");

    run("sql", "--data", data, "SELECT * FROM nowhere").failed(1, "TABLE_NOT_FOUND", "nowhere");
    run("sql", "--server", server.url(), "SELECT * FROM nowhere").failed(1, "TABLE_NOT_FOUND");
    run("sql", "--data", data, "SELECT 1 / r_regionkey FROM region").failed(1, "DIVISION_BY_ZERO");
    run("sql", "--data", absent, QUERY).failed(1, absent + " does not exist");
    run("serve", "--data", absent).failed(1, absent + " does not exist");
    run("run", "--data", data, absent).failed(1, absent + " does not exist");
    run("sql", "--server", "ftp://", QUERY).failed(1, "not a server's URL");
    run("generate", "tpch", data).failed(1, "already exists");
  }

  @Test
  void aBusyPortAndAStoppedServerAreNamed() throws IOException {
    String url;
    try (NarrowsServer other = NarrowsServer.start(data, EngineSettings.defaults(), 0)) {
      url = other.url();
      int port = other.location().getUri().getPort();
      run("serve", "--data", data, "--port", port).failed(1, "port " + port, "--port");
    }
    run("sql", "--server", url, QUERY).failed(1, url, "unavailable");
  }

  @Test
  void mistakesInTheCommandLineHaveStatusTwo() {
    run().failed(2, "demo", "serve");
    run("sql", "--data", data, "--server", server.url(), QUERY).failed(2, "--data", "--server");
    run("sql", "--table", "nameless", QUERY).failed(2, "NAME=LOCATION");
    run("serve").failed(2, "--data");
    run("sql", "--data", data).failed(2, "No query");
    run("sql", "--server", server.url(), "--threads", 1, QUERY).failed(2, "--threads");
    run("serve", "--data", data, "--memory", "lots").failed(2, "'lots' is not a size");
    run("serve", "--data", data, "--threads", 0).failed(2, "--threads");
    run("generate", "tpch", "--scale", 0, scratch).failed(2, "scale");
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "512m, 536870912", "4G, 4294967296", "1.5GB, 1610612736", "2KiB, 2048"})
  void readsSizes(String text, long bytes) {
    assertThat(new SizeConverter().convert(text)).isEqualTo(bytes);
  }

  @Test
  void theDemoRuns() {
    assertThat(run("demo", data).succeeded()).contains("(4 rows)", " ms ", "What to try next");
  }
}
