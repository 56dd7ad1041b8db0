package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server and a client for each test. DuckDB writes the tables. No test may leak memory. */
@Timeout(120)
abstract class ServerFixture {
  @TempDir Path data;
  NarrowsServer server;
  BufferAllocator allocator;
  FlightClient client;
  FlightSqlClient sqlClient;

  @BeforeEach
  void start() throws IOException {
    start(serverSettings());
  }

  void start(ServerSettings listening) throws IOException {
    server = NarrowsServer.start(DataSources.of(data), settings(), listening);
    allocator = new RootAllocator();
    client = FlightClient.builder(allocator, server.location()).build();
    sqlClient = new FlightSqlClient(client);
  }

  @AfterEach
  @Timeout(30)
  void stop() throws InterruptedException {
    if (server.sessionCount() > 0) {
      client.closeSession(new CloseSessionRequest());
    }
    awaitNoQueries();
    client.close();
    allocator.close();
    server.close();
  }

  ServerSettings serverSettings() {
    return ServerSettings.onLoopback(0);
  }

  EngineSettings settings() {
    return EngineSettings.forMemory(64 << 20).withThreads(2);
  }

  /** A call holds memory until gRPC has ended it, so a leak shows as a time-out. */
  void awaitNoQueries() throws InterruptedException {
    while (server.engine().openQueries() > 0 || server.engine().reservedBytes() > 0) {
      Thread.sleep(5);
    }
    assertThat(server.engine().bytesOnDisk()).isZero();
  }

  Path write(String fileName, String select, String... options) throws SQLException {
    Path file = data.resolve(fileName);
    try (var duckdb = DriverManager.getConnection("jdbc:duckdb:");
        var statement = duckdb.createStatement()) {
      statement.execute(
          "COPY (%s) TO '%s' (%s)"
              .formatted(select, file, String.join(", ", Lists.asList("FORMAT parquet", options))));
    }
    return file;
  }

  /** Runs a statement, and checks that the schema streamed is the one advertised. */
  List<String> rows(String sql) throws Exception {
    return rows(sqlClient.execute(sql));
  }

  List<String> rows(FlightInfo info) throws Exception {
    FlightStream stream = client.getStream(info.getEndpoints().getFirst().getTicket());
    List<String> rows = rows(stream);
    assertThat(stream.getSchema()).isEqualTo(info.getSchemaOptional().orElseThrow());
    return rows;
  }

  /** Each row, with its values joined by commas. */
  static List<String> rows(FlightStream stream) throws Exception {
    try (stream) {
      List<String> rows = new ArrayList<>();
      while (stream.next()) {
        assertThat(stream.getRoot().getRowCount()).isPositive();
        for (int row = 0; row < stream.getRoot().getRowCount(); row++) {
          rows.add(text(stream.getRoot(), row));
        }
      }
      return rows;
    }
  }

  FlightStream open(String sql) {
    return client.getStream(new Ticket(sql.getBytes(UTF_8)));
  }

  static void assertFails(ThrowingCallable call, FlightStatusCode status, String... words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            FlightRuntimeException.class,
            failure -> {
              assertThat(failure.status().description()).contains(words).doesNotContain("\tat ");
              assertThat(failure.status().code()).isEqualTo(status);
            });
  }

  private static String text(VectorSchemaRoot batch, int row) {
    return batch.getFieldVectors().stream()
        .map(column -> column.getObject(row))
        .map(
            value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
        .collect(Collectors.joining(","));
  }
}
