package dev.narrows.examples;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcDriver;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.driver.flightsql.FlightSqlConnectionProperties;
import org.apache.arrow.adbc.driver.flightsql.FlightSqlDriver;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Queries a server through ADBC's Flight SQL driver. The argument is the server's HOST:PORT. */
public final class AdbcExample {
  private AdbcExample() {}

  public static void main(String[] arguments) throws Exception {
    run(arguments[0], System.getenv(), System.out);
  }

  @SuppressWarnings("try") // ADBC declares that closing may be interrupted.
  static void run(String address, Map<String, String> environment, PrintStream out)
      throws Exception {
    try (BufferAllocator allocator = new RootAllocator();
        AdbcDatabase database = open(address, environment, allocator);
        AdbcConnection connection = database.connect();
        AdbcStatement statement = connection.createStatement()) {
      statement.setSqlQuery(
          """
          SELECT n_name FROM nation JOIN region ON n_regionkey = r_regionkey
          WHERE r_name = 'EUROPE' ORDER BY n_name LIMIT 2
          """);
      try (AdbcStatement.QueryResult result = statement.executeQuery()) {
        ArrowReader rows = result.getReader();
        while (rows.loadNextBatch()) {
          out.print(rows.getVectorSchemaRoot().contentToTSVString());
        }
      }
    }
  }

  static AdbcDatabase open(
      String address, Map<String, String> environment, BufferAllocator allocator)
      throws AdbcException, IOException {
    Map<String, Object> options = new HashMap<>();
    String authority = environment.get("NARROWS_TLS_CA");
    AdbcDriver.PARAM_URI.set(options, (authority == null ? "grpc://" : "grpc+tls://") + address);
    FlightSqlConnectionProperties.WITH_COOKIE_MIDDLEWARE.set(options, true);
    if (authority != null) {
      byte[] certificate = Files.readAllBytes(Path.of(authority));
      FlightSqlConnectionProperties.TLS_ROOT_CERTS.set(
          options, new ByteArrayInputStream(certificate));
    }
    if (environment.containsKey("NARROWS_USER")) {
      AdbcDriver.PARAM_USERNAME.set(options, environment.get("NARROWS_USER"));
      AdbcDriver.PARAM_PASSWORD.set(options, environment.getOrDefault("NARROWS_PASSWORD", ""));
    }
    return new FlightSqlDriver(allocator).open(options);
  }
}
