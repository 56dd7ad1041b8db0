package dev.narrows.examples;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;

/**
 * Queries a server through Arrow's JDBC driver, whose JVM needs {@code
 * --add-opens=java.base/java.nio=ALL-UNNAMED}. The argument is the server's HOST:PORT.
 */
public final class JdbcExample {
  private JdbcExample() {}

  public static void main(String[] arguments) throws SQLException {
    run(arguments[0], System.getenv(), System.out);
  }

  static void run(String address, Map<String, String> environment, PrintStream out)
      throws SQLException {
    try (Connection connection = connect(address, environment);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TEMP VIEW places AS
          SELECT n_name, r_name FROM nation JOIN region ON n_regionkey = r_regionkey
          """);
      try (PreparedStatement query =
          connection.prepareStatement(
              "SELECT n_name FROM places WHERE r_name = ? ORDER BY n_name LIMIT ?")) {
        query.setString(1, "EUROPE");
        query.setInt(2, 2);
        try (ResultSet rows = query.executeQuery()) {
          while (rows.next()) {
            out.println(rows.getString("n_name"));
          }
        }
      }
    }
  }

  static Connection connect(String address, Map<String, String> environment) throws SQLException {
    Properties options = new Properties();
    String authority = environment.get("NARROWS_TLS_CA");
    options.put("useEncryption", String.valueOf(authority != null));
    if (authority != null) {
      options.put("tlsRootCerts", authority);
    }
    if (environment.containsKey("NARROWS_USER")) {
      options.put("user", environment.get("NARROWS_USER"));
      options.put("password", environment.getOrDefault("NARROWS_PASSWORD", ""));
    }
    return DriverManager.getConnection("jdbc:arrow-flight-sql://" + address, options);
  }
}
