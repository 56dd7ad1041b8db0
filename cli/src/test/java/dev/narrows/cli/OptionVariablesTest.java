package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Options from the environment. The table "place" says whether it was read here or served. */
@Timeout(60)
class OptionVariablesTest {
  private static final String WHERE = "SELECT name FROM place";
  private static final String NEEDS_TLS = "needs both TLS and a login";

  @TempDir static Path directory;
  private static Path here;
  private static Path tokenFile;
  private static NarrowsServer server;

  @BeforeAll
  static void start() throws IOException {
    here = folderWithPlace("here");
    tokenFile = Files.writeString(directory.resolve("token"), "secret\n");
    server =
        NarrowsServer.start(
            DataSources.of(folderWithPlace("served")),
            EngineSettings.defaults(),
            ServerSettings.onlyFor("secret"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void anOptionComesFromItsVariableUnlessItIsTyped() {
    Variables variables = with("DATA", here).and("FORMAT", "json");
    assertThat(variables.run("sql", "--", WHERE).succeeded()).isEqualTo("{\"name\":\"here\"}\n");
    assertThat(variables.run("sql", "--format", "csv", WHERE).succeeded().lines())
        .containsExactly("name", "here");
    assertThat(variables.and("THREADS", "").run("sql", "--threads=1", WHERE).succeeded())
        .contains("here");
  }

  @Test
  void reachesACommandWithinACommand() {
    with("SCALE", "large").run("generate", "tpch", directory).failed(2, "NARROWS_SCALE");
  }

  @Test
  void aRepeatedOptionHasLinesAndNumbers() throws IOException {
    Path file = here.resolve("place.csv");
    Path odd = Files.writeString(directory.resolve("a,${b};c.txt"), "x!y\n1!2\n");
    Variables variables =
        with("TABLE", "a=" + file + "\nb=" + file + "\n")
            .and("TABLE_1", "c=" + odd)
            .and("TABLE_OPTION_1", "c.format=csv")
            .and("TABLE_OPTION_2", "c.delim=!");
    assertThat(variables.run("sql", "SELECT a.name || b.name || y FROM a, b, c").succeeded())
        .contains("herehere2");
    variables.run("sql", "--table", "d=" + file, "SELECT * FROM d, b").failed(1, "no table");
    assertThat(variables.run("sql", "--table", "d=" + file, "SELECT * FROM d").succeeded())
        .contains("here");
  }

  @ParameterizedTest
  @CsvSource({"true, =1", "YES, =1", "1, =1", "false, '''=1'", "0, '''=1'"})
  void aFlagIsTrueOrFalse(String value, String field) {
    String csv = with("EXACT", value).run("sql", "--format=csv", "SELECT '=1' AS a").succeeded();
    assertThat(csv.lines()).containsExactly("a", field);
  }

  @ParameterizedTest
  @CsvSource({
    "MEMORY, lots, 2",
    "THREADS, 0, 2",
    "PORT, 70000, 2",
    "QUERY_TIMEOUT, soon, 2",
    "NO_WARM_UP, perhaps, 2",
    "TABLE_3, nameless, 2",
    "DATA, no/such/folder, 1",
    "TOKEN_FILE, no/such/file, 1"
  })
  void aBadValueNamesItsVariable(String name, String value, int status) {
    Outcome outcome = with("DATA", here).and("CACHE", "0").and(name, value).run("serve");
    outcome.failed(status, "NARROWS_" + name);
    assertThat(outcome.err()).doesNotContain("NARROWS_CACHE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DATA", "ALLOW", "HOST", "TOKEN_FILE", "TLS_CLIENT_CA", "INSECURE"})
  void anEmptyVariableIsRefused(String name) {
    with("DATA", here).and(name, "").run("serve").failed(2, "NARROWS_" + name + " is empty");
  }

  @Test
  void helpAndVersionNeitherHaveVariablesNorReadThem() {
    assertThat(with("MEMORY", "lots").run("sql", "--help").succeeded()).contains("--memory");
    assertThat(with("HELP", "1").and("VERSION", "1").run("sql", "SELECT 6 * 7").succeeded())
        .contains("42");
  }

  @Test
  void aServiceAddressFromKubernetesIsNoPort() {
    with("PORT", "tcp://10.0.0.1:8815").run("serve").failed(2, "Give --data DIR");
  }

  @Test
  void theCommandLineChoosesBetweenAServerAndTablesHere() {
    Variables both =
        with("DATA", here)
            .and("MEMORY", "64m")
            .and("SERVER", server.url())
            .and("TOKEN_FILE", tokenFile);
    assertThat(both.run("sql", WHERE).succeeded()).contains("served");
    assertThat(both.run("sql", "--data", here, WHERE).succeeded()).contains("here");
    assertThat(both.run("sql", "--threads", 1, WHERE).succeeded()).contains("here");

    Variables local = with("DATA", here).and("TOKEN_FILE", tokenFile).and("TLS_CA", "authority");
    assertThat(local.run("sql", WHERE).succeeded()).contains("here");
    assertThat(local.run("sql", "--server", server.url(), WHERE).succeeded()).contains("served");
  }

  @Test
  void aTypedLoginComesFirst() {
    Variables variables = with("SERVER", server.url()).and("PASSWORD_FILE", "missing");
    assertThat(variables.run("sql", "--token-file", tokenFile, WHERE).succeeded())
        .contains("served");
  }

  @Test
  void aClientAndAServerDoNotShareCertificatesOrInsecurity() {
    Variables client = with("SERVER", server.url()).and("TOKEN", "secret");
    assertThat(client.and("TLS_CERT", "a").and("TLS_KEY", "b").run("sql", WHERE).succeeded())
        .contains("served");
    client.and("CLIENT_TLS_CERT", "a").run("sql", WHERE).failed(2, "grpc+tls://");
    // This way to write loopback is not known as one.
    client
        .and("INSECURE", true)
        .run("sql", "--server", "localhost.:" + server.location().getUri().getPort(), WHERE)
        .failed(2, "Others could read a secret");

    Variables open = with("HOST", "0.0.0.0");
    open.and("CLIENT_INSECURE", true).run("serve").failed(2, NEEDS_TLS);
    open.and("INSECURE", false).run("serve").failed(2, NEEDS_TLS);
    open.and("INSECURE", true).run("serve", "--insecure=false").failed(2, NEEDS_TLS);
    open.and("INSECURE", true).run("serve").failed(2, "Give --data DIR");
  }

  @Test
  void aTypedQueryComesFirst() throws IOException {
    Variables file = with("FILE", Files.writeString(directory.resolve("q.sql"), "SELECT 6 * 7"));
    assertThat(file.run("sql").succeeded()).contains("42");
    assertThat(file.run("sql", "SELECT 7 * 8").succeeded()).contains("56");
    assertThat(with("PLAN", "missing").run("explain", "SELECT 56").succeeded()).contains("56");
  }

  @Test
  void aTypedFileNameComesBeforeTheFormat() throws IOException {
    Variables csv = with("FORMAT", "csv").and("EXACT", true);
    Path json = directory.resolve("rows.json");
    csv.run("sql", "-o", json, "SELECT 1 AS a").succeeded();
    assertThat(json).hasContent("{\"a\":1}");
    Path unnamed = directory.resolve("rows.out");
    csv.run("sql", "-o", unnamed, "SELECT '=1' AS a").succeeded();
    assertThat(Files.readAllLines(unnamed)).containsExactly("a", "=1");
  }

  @Test
  void aPipeGetsAllRowsWhateverAScreenWouldShow() {
    String csv = with("MAX_ROWS", 1).run("sql", "SELECT * FROM (VALUES 1, 2) AS t(n)").succeeded();
    assertThat(csv.lines()).containsExactly("n", "1", "2");
  }

  @Test
  void aPlanHasAFormatOfItsOwn() {
    assertThat(with("FORMAT", "csv").run("plan", "SELECT 1").succeeded()).startsWith("{");
    assertThat(with("PLAN_FORMAT", "binary").run("plan", "SELECT 1").succeeded())
        .doesNotStartWith("{");
    Path json = directory.resolve("plan.json");
    with("PLAN_FORMAT", "binary").run("plan", "-o", json, "SELECT 1").succeeded();
    assertThat(json).content().startsWith("{");
  }

  private static Path folderWithPlace(String name) throws IOException {
    Path folder = Files.createDirectory(directory.resolve(name));
    Files.writeString(folder.resolve("place.csv"), "name,id\n" + name + ",1\n");
    return folder;
  }

  private static Variables with(String name, Object value) {
    return new Variables(Map.of()).and(name, value);
  }

  private record Variables(Map<String, String> values) {
    Variables and(String name, Object value) {
      Map<String, String> more = new HashMap<>(values);
      more.put("NARROWS_" + name, value.toString());
      return new Variables(more);
    }

    Outcome run(Object... arguments) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      int status =
          NarrowsCommand.run(
              new Terminal(InputStream.nullInputStream(), out, err, values),
              Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
      return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
  }
}
