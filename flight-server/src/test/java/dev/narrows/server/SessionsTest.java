package dev.narrows.server;

import static org.apache.arrow.flight.FlightStatusCode.ALREADY_EXISTS;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.apache.arrow.flight.FlightStatusCode.UNIMPLEMENTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.narrows.server.session.SqlEngine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.HeaderCallOption;
import org.apache.arrow.flight.SessionOptionValueFactory;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult.ErrorValue;
import org.apache.arrow.flight.client.ClientCookieMiddleware;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.junit.jupiter.api.Test;

/** Temporary tables, views and settings. What the statements mean is as in PostgreSQL. */
class SessionsTest extends ServerFixture {
  @Test
  void temporaryThingsArePrivateAndEndWithTheSession() throws Exception {
    write("t.parquet", "SELECT range AS n FROM range(5)");
    assertThat(
            sqlClient.executeUpdate("CREATE TEMP TABLE odd (m) AS SELECT n FROM t WHERE n % 2 = 1"))
        .isEqualTo(2);
    assertThat(rows("create temporary view pairs as select n, m from t join odd on n = m + 1"))
        .isEmpty();
    assertThat(rows("SELECT * FROM pairs ORDER BY n")).containsExactly("2,1", "4,3");
    assertThat(rows("SHOW TABLES"))
        .containsExactly("t,public,TABLE", "odd,temp,LOCAL TEMPORARY", "pairs,temp,VIEW");
    assertThat(server.engine().reservedBytes()).isPositive();

    try (FlightSqlClient other = connect(false)) {
      assertFails(() -> other.execute("SELECT * FROM pairs ORDER BY n"), NOT_FOUND, "pairs");
      other.executeUpdate("CREATE TEMP VIEW pairs AS SELECT 7 AS n");
      // A ticket names its session, and so is good on another connection.
      assertThat(rows(other.execute("SELECT * FROM pairs ORDER BY n"))).containsExactly("7");
    }
    client.closeSession(new CloseSessionRequest());
    assertFails(() -> rows("SELECT * FROM odd"), NOT_FOUND, "There is no table odd");
    awaitNoQueries();
    assertThat(server.sessionCount()).isZero();
  }

  @Test
  void aViewKeepsTheTablesThatItsNamesMeant() throws Exception {
    write("t.parquet", "SELECT 1 AS n");
    rows("CREATE TEMP VIEW t AS SELECT n + 10 AS n FROM t");
    assertThat(rows("WITH t AS (SELECT 5 AS n) SELECT * FROM t, temp.t x, public.t y"))
        .containsExactly("5,11,1");
    assertThat(rows("SELECT \"narrows\".\"public\".\"t\".\"n\", public.t.* FROM narrows.public.t"))
        .containsExactly("1,1");
    assertThat(rows("SELECT (SELECT max(t.n) FROM t WHERE t.n > p.n) FROM public.t p"))
        .containsExactly("11");
    assertFails(
        () -> rows("CREATE OR REPLACE TEMP VIEW t AS SELECT * FROM t"),
        INVALID_ARGUMENT,
        "would read itself");
    rows("CREATE TEMP VIEW drawn AS SELECT random() AS r");
    assertThat(rows("WITH once AS (SELECT * FROM drawn) SELECT a.r = b.r FROM once a, once b"))
        .containsExactly("true");
    String copied =
        """
        WITH own AS (SELECT random() AS r)
        SELECT (SELECT r FROM drawn) BETWEEN 0.5 AND 0.4999, (SELECT r FROM own) BETWEEN 0.5 AND 0.4999,
          CASE (SELECT r < 0.5 FROM drawn) WHEN true THEN 1 WHEN false THEN 1 ELSE 0 END
        """;
    for (int run = 0; run < 20; run++) {
      assertThat(rows(copied)).containsExactly("false,false,1");
    }
  }

  @Test
  void aQueryKeepsATableThatIsDroppedOrReplaced() throws Exception {
    rows("CREATE TEMP TABLE big AS SELECT n FROM generate_series(1, 3000000) AS s(n)");
    assertThat(server.engine().bytesOnDisk() + server.engine().reservedBytes())
        .isGreaterThan(1 << 20);
    FlightStream reading = open("SELECT n FROM big");
    assertThat(reading.next()).isTrue();
    long count = reading.getRoot().getRowCount();
    rows("CREATE OR REPLACE TEMP TABLE big AS SELECT max(n) FROM big");
    assertThat(rows("TABLE big")).containsExactly("3000000");
    rows("DROP TABLE big");
    while (reading.next()) {
      count += reading.getRoot().getRowCount();
    }
    reading.close();
    assertThat(count).isEqualTo(3_000_000);
    awaitNoQueries();
  }

  @Test
  void faultyStatementsChangeNothing() throws Exception {
    write("t.parquet", "SELECT 0 AS n");
    rows("CREATE TEMP TABLE kept AS SELECT 1 AS n");
    rows("CREATE TEMP TABLE IF NOT EXISTS kept AS SELECT 2 AS n");
    rows("DROP VIEW IF EXISTS missing");
    assertFails(() -> rows("CREATE TEMP TABLE KEPT AS SELECT 3"), ALREADY_EXISTS, "DROP TABLE");
    assertFails(
        () -> rows("CREATE OR REPLACE TEMP TABLE kept AS SELECT 1 / n FROM t"),
        INVALID_ARGUMENT,
        "DIVISION_BY_ZERO");
    assertFails(() -> rows("DROP VIEW kept"), INVALID_ARGUMENT, "is a table");
    assertFails(() -> rows("DROP TABLE t"), NOT_FOUND, "nothing else is ever dropped");
    assertFails(() -> rows("CREATE TABLE u AS SELECT 1"), UNIMPLEMENTED, "CREATE TEMP TABLE");
    assertFails(() -> rows("CREATE TEMP TABLE u (a int)"), UNIMPLEMENTED, "without AS");
    assertFails(
        () -> rows("CREATE TEMP VIEW v AS SELECT n, n FROM t"), INVALID_ARGUMENT, "two columns");
    assertFails(() -> rows("DROP TABLE kept; SELECT 1"), UNIMPLEMENTED, "more than one statement");
    assertFails(
        () -> rows("CREATE TEMP VIEW v\r\n  AS SELECT nope FROM t"),
        INVALID_ARGUMENT,
        "(line 2, column 13)");
    assertFails(() -> sqlClient.executeUpdate("DELETE FROM t"), UNIMPLEMENTED, "DELETE");
    assertFails(() -> sqlClient.executeUpdate("SELECT 1"), INVALID_ARGUMENT, "gives rows");
    assertThat(rows("SELECT * FROM kept")).containsExactly("1");
  }

  @Test
  void theTimeZoneIsAnOptionAndLabelsResults() throws Exception {
    var options =
        Maps.transformValues(
            Map.of("timezone", "asia/kolkata", "catalog", "other", "colour", "red"),
            value -> SessionOptionValueFactory.makeSessionOptionValue(value));
    var errors = sqlClient.setSessionOptions(new SetSessionOptionsRequest(options)).getErrors();
    assertThat(Maps.transformValues(errors, error -> error.value))
        .isEqualTo(Map.of("catalog", ErrorValue.INVALID_VALUE, "colour", ErrorValue.INVALID_NAME));
    assertThat(rows("SHOW TIME ZONE")).containsExactly("Asia/Kolkata");
    FlightInfo info = sqlClient.execute("SELECT timestamptz '1970-01-01 00:00:01Z'");
    assertThat(info.getSchemaOptional().orElseThrow().getFields().getFirst().getType())
        .isInstanceOfSatisfying(
            ArrowType.Timestamp.class,
            type -> assertThat(type.getTimezone()).isEqualTo("Asia/Kolkata"));
    assertThat(rows(info)).containsExactly("1000000");

    rows("SET TIME ZONE -3.5");
    assertThat(sqlClient.getSessionOptions(new GetSessionOptionsRequest()).getSessionOptions())
        .containsEntry("timezone", SessionOptionValueFactory.makeSessionOptionValue("-03:30"));
    assertFails(() -> rows("SET timezone = '+03:00'"), INVALID_ARGUMENT, "west of it");
    assertFails(() -> rows("SET timezone TO 'Mars'"), INVALID_ARGUMENT, "not known");
    rows("RESET timezone");
    assertThat(rows("SHOW timezone")).containsExactly("UTC");
  }

  @Test
  void clientsThatShareAProxyShareNoSession() throws Exception {
    FlightCallHeaders headers = new FlightCallHeaders();
    headers.insert("x-forwarded-for", "192.0.2.1");
    CallOption proxied = new HeaderCallOption(headers);
    sqlClient.executeUpdate("CREATE TEMP VIEW v AS SELECT 0");
    sqlClient.executeUpdate("CREATE TEMP VIEW v AS SELECT 1", proxied);
    assertFails(() -> sqlClient.execute("TABLE v", proxied), NOT_FOUND, "There is no table v");
    try (FlightSqlClient withCookies = connect(true)) {
      withCookies.executeUpdate("CREATE TEMP VIEW v AS SELECT 2", proxied);
      assertThat(rows(withCookies.execute("TABLE v", proxied))).containsExactly("2");
    }
    // Nobody can reach the first session, so only the server's end frees it.
    client.close();
    allocator.close();
    server.close();
    start();
  }

  @Test
  void aClientIsToldOnceThatItsSessionIdledOut() throws Exception {
    stop();
    start(serverSettings().withIdleTimeout(Duration.ofSeconds(1)));
    try (FlightSqlClient withCookies = connect(true)) {
      withCookies.executeUpdate("SET TIME ZONE 'CET'");
      sqlClient.executeUpdate("SET TIME ZONE 'CET'");
      while (server.sessionCount() > 0) {
        Thread.sleep(10);
      }
      for (FlightSqlClient told : List.of(withCookies, sqlClient)) {
        assertFails(() -> told.execute("SELECT 1"), NOT_FOUND, "The session has ended");
        assertThat(told.execute("SELECT 1").getEndpoints()).hasSize(1);
      }
    }
  }

  @Test
  void sharedViewsAreForAllAndNoClientChangesThem() throws Exception {
    write("t.parquet", "SELECT 1 AS n");
    SqlEngine engine = new SqlEngine(data, settings());
    engine.define("CREATE VIEW doubled AS SELECT 2 * n AS n FROM t");
    assertThatThrownBy(() -> engine.define("CREATE VIEW T AS SELECT 1"))
        .hasMessageContaining("There is a table");
    assertThatThrownBy(() -> engine.define("SELECT 1")).hasMessageContaining("Only CREATE VIEW");
    try (NarrowsServer other = NarrowsServer.start(engine, serverSettings());
        FlightSqlClient user =
            new FlightSqlClient(FlightClient.builder(allocator, other.location()).build())) {
      user.executeUpdate("CREATE TEMP TABLE t AS SELECT 50 AS n");
      assertFails(
          () -> user.executeUpdate("DROP VIEW public.doubled"), UNIMPLEMENTED, "schema temp");
      assertThat(
              rows(
                  user.getStream(
                      user.execute("TABLE doubled").getEndpoints().getFirst().getTicket())))
          .containsExactly("2");
    }
  }

  private FlightSqlClient connect(boolean keepsCookies) {
    FlightClient.Builder builder = FlightClient.builder(allocator, server.location());
    return new FlightSqlClient(
        (keepsCookies ? builder.intercept(new ClientCookieMiddleware.Factory()) : builder).build());
  }
}
