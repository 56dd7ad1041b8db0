package dev.narrows.server;

import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Queries as large as programs write them work, and those past a limit are told which. */
class GeneratedSqlTest extends ServerFixture {
  @Override
  EngineSettings settings() {
    return EngineSettings.forMemory(1L << 30).withThreads(2);
  }

  @BeforeEach
  void writeTable() throws SQLException {
    write("t.parquet", "SELECT range AS n, 'word' || range AS word FROM range(3000)");
  }

  @Test
  void aThousandOrTerms() throws Exception {
    assertThat(
            rows(
                "SELECT count(*) FROM t WHERE "
                    + repeat(1000, "(n = %1$s AND word = 'word%1$s')", " OR ")))
        .containsExactly("1000");
  }

  @Test
  void inListsOfAHundredThousand() throws Exception {
    assertThat(rows("SELECT count(*) FROM t WHERE n IN (" + repeat(100_000, "%s0", ", ") + ")"))
        .containsExactly("300");
    assertThat(
            rows(
                "SELECT count(*) FROM t WHERE word NOT IN ("
                    + repeat(100_000, "'word%s0'", ", ")
                    + ")"))
        .containsExactly("2701");
  }

  @Test
  void aListThatCouldNotBePlannedInTheMemoryIsRefused() {
    assertFails(
        () -> rows("SELECT 1 IN (" + "2, ".repeat(1_000_000) + "3)"),
        INVALID_ARGUMENT,
        "LIMIT_EXCEEDED: ",
        "--memory");
  }

  @Test
  void unionsOfTwoHundred() throws Exception {
    assertThat(rows(repeat(200, "SELECT word FROM t WHERE n <= %s", " UNION "))).hasSize(200);
    assertThat(rows(repeat(200, "SELECT word FROM t WHERE n <= %s", " UNION ALL ")))
        .hasSize(200 * 201 / 2);
  }

  @Test
  void twoThousandColumns() throws Exception {
    write(
        "wide.parquet", "SELECT " + repeat(2000, "range + %1$s AS c%1$s", ", ") + " FROM range(3)");
    String first = repeat(2000, "%s", ",");
    assertThat(rows("SELECT * FROM wide ORDER BY c7")).hasSize(3).startsWith(first);
    assertThat(rows("SELECT DISTINCT * FROM wide")).hasSize(3).contains(first);
    assertThat(rows("SELECT " + repeat(2000, "min(c%s)", ", ") + " FROM wide"))
        .containsExactly(first);
    assertThat(rows("SELECT wide.* FROM wide JOIN t ON c0 = n WHERE word = 'word0'"))
        .containsExactly(first);
  }

  @Test
  void aValuePastItsLimitIsRefusedBeforeItIsMade() {
    for (String value : List.of("repeat(word, 1000000000)", "lpad(word, 2000000000)")) {
      assertFails(
          () -> rows("SELECT " + value + " FROM t WHERE n = 1"),
          INVALID_ARGUMENT,
          "LIMIT_EXCEEDED: ",
          "limit of");
    }
  }

  @Test
  void planningStopsOnceItIsCancelled() {
    Cancellation cancellation = new Cancellation();
    try (SqlEngine engine = new SqlEngine(data, settings())) {
      Statement sql = new Statement.Sql("SELECT count(*) FROM t WHERE n > 5");
      Statement plan = new Statement.Substrait(engine.plan(sql));
      cancellation.cancel(QueryException.cancelled());
      for (Statement statement : List.of(new Statement.Sql("SELECT 1 +"), plan)) {
        assertThatThrownBy(() -> cancellation.call(() -> engine.prepare(statement)))
            .hasMessageContaining("cancelled");
      }
    }
  }

  @Test
  void sqlReachesNoJavaClassOrMethod() {
    List<String> attempts =
        List.of(
            "SELECT java.lang.System.getProperty('user.home')",
            "SELECT \"java.lang.System\".getProperty('user.home')",
            "SELECT NEW java.lang.Object()",
            "SELECT CAST(1 AS \"java.lang.Integer\")",
            "SELECT * FROM TABLE(java.lang.System.getenv())",
            "SELECT xmltransform('<a/>', '<b/>')",
            "SELECT extractvalue('<a/>', '/a')",
            "SELECT {fn user()}",
            "CALL java.lang.System.gc()",
            "CREATE FUNCTION f AS 'java.lang.Math.abs'",
            "ALTER SYSTEM SET model = 'inline:{}'",
            "SELECT * FROM metadata.tables");
    for (String sql : attempts) {
      assertThatThrownBy(() -> rows(sql), sql)
          .hasMessageFindingMatch(
              "^(SYNTAX|INVALID_QUERY|UNSUPPORTED|UNKNOWN_FUNCTION|TABLE_NOT_FOUND): ");
    }
  }

  private static String repeat(int count, String pattern, String separator) {
    return IntStream.range(0, count)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(separator));
  }
}
