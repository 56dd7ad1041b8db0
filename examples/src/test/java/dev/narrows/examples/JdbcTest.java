package dev.narrows.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** Arrow's JDBC driver, used as programs and database tools use it. */
class JdbcTest extends Servers {
  @Test
  void theExampleRunsWithAndWithoutTlsAndALogin() throws Exception {
    for (Access access : all) {
      assertThat(outputOf(out -> JdbcExample.run(access.address(), access.environment(), out)))
          .containsExactly("FRANCE", "GERMANY");
    }
    assertThatThrownBy(() -> JdbcExample.connect(guarded.address(), wrongPassword()))
        .hasStackTraceContaining("password is wrong");
  }

  @Test
  void aToolBrowsesAndProbes() throws Exception {
    try (Connection connection = JdbcExample.connect(open.address(), Map.of());
        Statement statement = connection.createStatement()) {
      DatabaseMetaData database = connection.getMetaData();
      assertThat(column(database.getCatalogs(), "TABLE_CAT")).containsExactly("narrows");
      assertThat(column(database.getSchemas(), "TABLE_SCHEM")).contains("public");
      assertThat(
              column(
                  database.getTables("narrows", "public", "%ion", new String[] {"TABLE", "VIEW"}),
                  "TABLE_NAME"))
          .containsExactly("nation", "region");
      assertThat(
              column(
                  database.getColumns("narrows", "public", "orders", "o_total%"), "DECIMAL_DIGITS"))
          .containsExactly("2");
      assertThat(column(database.getPrimaryKeys("narrows", "public", "orders"), "COLUMN_NAME"))
          .isEmpty();
      assertThat(column(database.getImportedKeys("narrows", "public", "orders"), "FK_NAME"))
          .isEmpty();

      try (ResultSet none =
          statement.executeQuery("SELECT * FROM \"narrows\".\"public\".\"orders\" WHERE 1=0")) {
        ResultSetMetaData columns = none.getMetaData();
        assertThat(columns.getColumnName(4)).isEqualTo("o_totalprice");
        assertThat(columns.getColumnType(4)).isEqualTo(Types.DECIMAL);
        assertThat(List.of(columns.getPrecision(4), columns.getScale(4))).containsExactly(15, 2);
        assertThat(columns.isReadOnly(4)).isTrue();
        assertThat(none.next()).isFalse();
      }
      assertThat(
              column(
                  statement.executeQuery(
                      "SELECT \"public\".\"region\".\"r_name\" FROM \"public\".\"region\" LIMIT 1"),
                  "r_name"))
          .containsExactly("AFRICA");
      assertThatThrownBy(() -> statement.executeQuery("SELECT r_nam FROM region"))
          .hasMessageContaining("did you mean r_name?");
    }
  }

  /** The driver throws where the server has left a fact out. */
  @Test
  void everyFactAboutTheServerIsThere() throws Exception {
    try (Connection connection = JdbcExample.connect(open.address(), Map.of())) {
      DatabaseMetaData database = connection.getMetaData();
      List<String> missing = new ArrayList<>();
      for (Method fact : DatabaseMetaData.class.getMethods()) {
        try {
          if (fact.getParameterCount() == 0 && fact.invoke(database) instanceof ResultSet rows) {
            rows.close();
          }
        } catch (ReflectiveOperationException failure) {
          if (!(failure.getCause() instanceof UnsupportedOperationException)) {
            missing.add(fact.getName() + ": " + failure.getCause());
          }
        }
      }
      assertThat(missing).isEmpty();
      assertThat(database.getDatabaseProductName()).isEqualTo("Narrows");
      assertThat(database.getStringFunctions()).contains("lower");
      assertThat(database.getNumericFunctions()).contains("sqrt", "cos");
      assertThat(database.getTimeDateFunctions()).contains("date_trunc");
      assertThat(database.getSystemFunctions()).contains("coalesce");
    }
  }

  @Test
  void parametersOfEachKindAreBound() throws Exception {
    try (Connection connection = JdbcExample.connect(open.address(), Map.of());
        PreparedStatement query =
            connection.prepareStatement(
                """
                SELECT o_orderkey FROM orders
                WHERE o_orderkey IN (?, ?) AND o_totalprice > ? AND o_orderdate = ? AND o_comment LIKE ?
                  AND o_orderdate + time '00:00:01' = ? AND sqrt(?) > 1 AND (o_shippriority = 0) = ?
                """)) {
      Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
      query.setLong(1, 1);
      query.setNull(2, Types.BIGINT);
      query.setBigDecimal(3, new BigDecimal("1000.50"));
      query.setDate(4, new Date(Instant.parse("1996-01-02T00:00:00Z").toEpochMilli()), utc);
      query.setString(5, "%sleep%");
      query.setTimestamp(6, Timestamp.from(Instant.parse("1996-01-02T00:00:01Z")), utc);
      query.setDouble(7, 1.5);
      query.setBoolean(8, true);
      // The first order of TPC-H.
      assertThat(column(query.executeQuery(), "o_orderkey")).containsExactly("1");
      query.setLong(1, (1L << 32) + 1);
      assertThat(column(query.executeQuery(), "o_orderkey")).isEmpty();
    }
  }

  @Test
  void cancellingStopsTheQueryAndKeepsTheConnection() throws Exception {
    try (Connection connection = JdbcExample.connect(open.address(), Map.of());
        Statement endless = connection.createStatement();
        Statement other = connection.createStatement()) {
      ResultSet rows =
          endless.executeQuery("SELECT n FROM generate_series(1, 200000000000) AS s(n)");
      assertThat(rows.next()).isTrue();
      endless.cancel();
      while (column(
              other.executeQuery(
                  "SELECT id FROM system.queries WHERE state = 'cancelled' AND statement LIKE"
                      + " '%generate_series%'"),
              "id")
          .isEmpty()) {
        Thread.sleep(5);
      }
    }
  }

  /** The driver leaks a handle for each. {@code -Dqueries=100000} goes far past their limit. */
  @Test
  void oneStatementRunsAnyNumberOfQueries() throws Exception {
    try (Connection connection = JdbcExample.connect(open.address(), Map.of());
        Statement statement = connection.createStatement();
        PreparedStatement kept = connection.prepareStatement("SELECT count(*) AS n FROM region")) {
      for (int number = 0; number < Integer.getInteger("queries", 50); number++) {
        assertThat(column(statement.executeQuery("SELECT %d AS n".formatted(number)), "n"))
            .containsExactly(String.valueOf(number));
      }
      assertThat(column(kept.executeQuery(), "n")).containsExactly("5");
    }
  }

  private static List<String> column(ResultSet rows, String name) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(name));
      }
      return values;
    }
  }
}
