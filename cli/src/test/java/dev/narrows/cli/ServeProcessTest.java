package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@SuppressWarnings("try") // Flight declares that closing may be interrupted.
class ServeProcessTest {
  @TempDir Path directory;

  @Test
  void isWatchedAndOnSigtermFinishesItsQueryAndLeavesNoFiles() throws Exception {
    Path spill = directory.resolve("spill");
    List<String> command =
        new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "serve",
            "--no-warm-up"));
    command.addAll(
        List.of(
            "--data",
            directory.toString(),
            "--port",
            "0",
            "--memory",
            "32m",
            "--spill-dir",
            spill.toString(),
            "--drain-timeout",
            "100s"));
    Path views =
        Files.writeString(directory.resolve("views.sql"), "CREATE VIEW v AS SELECT 1 AS n;\n");
    command.addAll(List.of("--init", views.toString(), "--metrics-port", "0"));
    Path log = directory.resolve("errors.log");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    Process server = builder.start();
    try (RootAllocator allocator = new RootAllocator()) {
      String metrics = server.inputReader().readLine();
      String ready = server.inputReader().readLine();
      Location location = new Location(URI.create(ready.substring(ready.indexOf("grpc"))));
      assertIsWatched(location.getUri(), URI.create(metrics.substring(metrics.indexOf("http"))));
      String sql =
          "SELECT n FROM generate_series(1, 3000000) AS t(n) ORDER BY n::bigint * 7919 % 1000003";
      try (FlightClient client = FlightClient.builder(allocator, location).build();
          FlightStream stream = client.getStream(new Ticket(sql.getBytes(UTF_8)))) {
        long rows = 0;
        while (stream.next()) {
          if (rows == 0) {
            assertThat(spill).isDirectoryRecursivelyContaining("glob:**.spill");
            server.toHandle().destroy();
          }
          rows += stream.getRoot().getRowCount();
        }
        assertThat(rows).isEqualTo(3_000_000);
      }
      assertThat(server.waitFor()).isEqualTo(143);
      assertThat(spill).isEmptyDirectory();
      assertThat(Files.readAllLines(log))
          .filteredOn(line -> line.startsWith("time="))
          .map(line -> line.replaceAll("time=\\S+ | ms=\\S+", ""))
          .startsWith(
              "query=1 user=\"\" state=finished rows=1 statement=\"SELECT n AS \\\"a\\\" FROM v"
                  + " WHERE ? <> ?\"",
              "query=2 user=\"\" state=failed error=INVALID_QUERY rows=0 statement=\"SELECT"
                  + " ?::int\"")
          .hasSize(3);
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void aFaultyInitFileIsNamedWithItsLine() throws IOException {
    Path views =
        Files.writeString(
            directory.resolve("views.sql"),
            "\ufeff"
                + """
                -- Ours; all\r
                CREATE VIEW a AS SELECT ';';\r
                \r
                create view b as select * from c
                """);
    Outcome.run("serve", "--init", views, "--port", 0)
        .failed(1, "views.sql, in the statement at line 4", "no table c");
  }

  private static void assertIsWatched(URI server, URI metrics) throws IOException {
    assertThat(Outcome.run("health", "--server", server).succeeded()).isEqualTo("SERVING\n");
    Outcome.run("sql", "--server", server, "SELECT n AS \"a\"\nFROM v WHERE 'secret' <> ''")
        .succeeded();
    Outcome.run("sql", "--server", server, "SELECT 'secret'::int").failed(1, "secret");
    try (InputStream page = metrics.toURL().openStream()) {
      assertThat(new String(page.readAllBytes(), UTF_8).lines())
          .contains(
              "narrows_query_duration_seconds_count{state=\"finished\"} 1",
              "narrows_query_errors_total{code=\"INVALID_QUERY\"} 1.0",
              "narrows_queries_running 0.0",
              "narrows_memory_limit_bytes 3.3554432E7");
    }
  }
}
