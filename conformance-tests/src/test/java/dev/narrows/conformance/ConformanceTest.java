package dev.narrows.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.protobuf.util.JsonFormat;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Plan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** The runner passes what is right, and fails each way of being wrong. */
class ConformanceTest {
  private static final String HEADER =
      """
      ### SUBSTRAIT_SCALAR_TEST: v1.0
      ### SUBSTRAIT_INCLUDE: '/extensions/functions_arithmetic.yaml'
      """;

  @TempDir static Path root;
  private static NarrowsServer server;

  private Path suite;
  private Path exceptions;

  private record Output(int status, String text) {
    String lastLine() {
      return text.lines().toList().getLast();
    }
  }

  @BeforeAll
  static void startServer() throws IOException {
    server =
        NarrowsServer.start(
            DataSources.NONE.allowing(root),
            EngineSettings.defaults(),
            ServerSettings.onLoopback(0));
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void makeFolders() throws IOException {
    suite = Files.createTempDirectory(root, "a suite's");
    exceptions = Files.createTempDirectory(root, "exceptions");
  }

  @Test
  void passesTheProjectsOwnSuitesOnAServerThatItStarts() {
    Output output = command();

    assertThat(output.status()).as(output.text()).isZero();
    assertThat(output.text()).contains("| fixtures/", "| functions/", "| sql/", "| sqllogictest/");
  }

  @Test
  void failsEachWayInWhichAFunctionCanBeWrong() throws IOException {
    write(
        "deep/down/add.test",
        HEADER
            + """
            add(1::i8, 1::i8) = 2::i8
            add(1::i8, 1::i8) = 3::i8
            add(1::i8, 1::i8) = null::i8?
            add(1::fp64, 1::fp64) = 2.0000000001::fp64
            add(1::i8, 1::i8) = <!ERROR>
            add(127::i8, 1::i8) [overflow:ERROR] = <!UNDEFINED>
            no_such_function(1::i8) = 1::i8
            add(1::i8, 1::nonsense) = 2::i8
            """);

    Output output = run();

    assertThat(output.status()).isOne();
    assertThat(output.lastLine()).isEqualTo("1 passed, 7 failed, 0 skipped");
    assertThat(output.text())
        .contains(
            """
            FAILED functions: arithmetic/add(1::i8, 1::i8) = 3::i8
              with literals: the value is wrong
              expected: 3
              actual:   2
            """,
            "There is no type nonsense");
  }

  @Test
  void skipsAListedFailureAndFailsAListedPass() throws Exception {
    write("add.test", HEADER + "add(1::i8, 1::i8) = 3::i8\nadd(1::i8, 2::i8) = 3::i8\n");
    Files.writeString(
        exceptions.resolve("functions.txt"),
        """
        arithmetic/add(1::i8, 1::i8) = 3::i8
        arithmetic/add(1::i8, 2::i8) = 3::i8
          Both are <said> to be
          wrong.
        """);
    Path report = root.resolve("reports/junit.xml");

    Output output = run("--junit", report.toString());

    assertThat(output.lastLine()).isEqualTo("0 passed, 1 failed, 1 skipped");
    assertThat(output.text()).contains("listed as an exception in functions.txt, but passes");
    Document xml =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(xml.getElementsByTagName("failure").getLength()).isOne();
    assertThat(
            xml.getElementsByTagName("skipped")
                .item(0)
                .getAttributes()
                .getNamedItem("message")
                .getNodeValue())
        .isEqualTo("Both are <said> to be wrong.");
    assertThat(run("--filter", "1::i8, 1::i8").status()).isZero();
  }

  @Test
  void holdsBothFormsOfAForeignPlanToDuckDbsAnswer() throws Exception {
    Path tables = Files.createDirectories(suite.resolve("tables/few"));
    try (Connection duckDb = DuckDb.inMemory()) {
      DuckDb.execute(
          duckDb,
          "COPY (FROM range(3) AS given(n)) TO " + DuckDb.literal(tables.resolve("t.parquet")));
    }
    String sql = "SELECT n FROM t ORDER BY n";
    writePlan("sort.right", tables, sql, sql);
    writePlan("sort.wrong_binary", tables, sql + " DESC", sql);
    writePlan("sort.wrong_json", tables, sql, sql + " LIMIT 2");
    write(
        "cases.jsonl",
        Stream.of("right", "wrong_binary", "wrong_json")
            .map(
                name ->
                    "{\"name\": \"sort.%s\", \"tables\": \"few\", \"sql\": \"%s\"}\n"
                        .formatted(name, sql))
            .collect(joining()));

    Output output = run();

    assertThat(output.lastLine()).as(output.text()).isEqualTo("1 passed, 2 failed, 0 skipped");
    assertThat(output.text())
        .contains("as protobuf: row 1 should be [0]", "as JSON: there should be 3 rows");
    assertThat(run("--binary-only").lastLine()).isEqualTo("2 passed, 1 failed, 0 skipped");
  }

  @Test
  void readsTheRowsOfSqlCasesAsText() throws IOException {
    write(
        "cases.jsonl",
        """
        {"name": "a", "query": "SELECT 1.50, true, DATE '2024-02-29', NULL", "rows": [["1.5", "t", "2024-02-29", null]]}
        {"name": "b", "query": "SELECT 1 / 0", "error": "division by zero"}
        {"name": "c", "query": "SELECT '1.50'", "rows": [["1.5"]]}
        {"name": "d", "query": "SELECT 1", "rows": [["1", "1"]]}
        {"name": "e", "query": "SELECT nothing", "rows": []}
        """);

    assertThat(run().lastLine()).isEqualTo("2 passed, 3 failed, 0 skipped");
  }

  @Test
  void drawsTheSameSampleOfSqlLogicTestForTheSameSeed() throws IOException {
    String wrong = "query I nosort\nSELECT 1\n----\n2\n\n";
    write("select1.test", wrong.repeat(5));
    write("other.test", wrong.repeat(100));

    Output output = run("--sample", "3");

    assertThat(output.lastLine()).isEqualTo("0 passed, 8 failed, 0 skipped");
    assertThat(run("--sample", "3")).isEqualTo(output);
    assertThat(run("--sample", "3", "--seed", "2")).isNotEqualTo(output);
  }

  @Test
  void saysWhyItCannotRun() throws IOException {
    assertThat(run()).extracting(Output::status).isEqualTo(2);
    assertThat(run().text()).contains("holds no suite");

    write("add.test", HEADER + "add(1::i8, 1::i8) = 2::i8\n");
    assertThat(run("--filter", "subtract").text())
        .contains("No case has a name that contains subtract");

    Files.writeString(exceptions.resolve("functions.txt"), "a name without a reason\n");
    assertThat(run().text()).contains("an exception needs a name and, indented below it, a reason");
  }

  private void writePlan(String name, Path tables, String binary, String json) throws IOException {
    try (SqlEngine engine = new SqlEngine(tables, EngineSettings.defaults())) {
      write(
          "plans/" + name + ".json",
          JsonFormat.printer().print(Plan.parseFrom(engine.plan(new Statement.Sql(json)))));
      Files.write(
          suite.resolve("plans/" + name + ".pb"),
          engine.plan(new Statement.Sql(binary)).toByteArray());
    }
  }

  private void write(String name, String text) throws IOException {
    MoreFiles.createParentDirectories(suite.resolve(name));
    Files.writeString(suite.resolve(name), text);
  }

  private Output run(String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("--server", server.url(), "--tables", root.toString()));
    arguments.addAll(List.of("--exceptions", exceptions.toString(), suite.toString()));
    return command(arguments.toArray(String[]::new));
  }

  private static Output command(String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, /* autoFlush= */ true);
    int status = Conformance.commandLine().setOut(out).setErr(out).execute(arguments);
    return new Output(status, text.toString());
  }
}
