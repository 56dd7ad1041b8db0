package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The work that the optimizer saves windows. The corpus checks that their answers stay right. */
class WindowPlansTest extends ServerFixture {
  @BeforeEach
  void writeTable() throws SQLException {
    write(
        "t.parquet",
        "SELECT range AS n, range % 7 AS a, range % 11 AS b FROM range(5000)",
        "ROW_GROUP_SIZE 2048");
  }

  @Test
  void prefixesOfOneOrderShareItsSort() {
    assertThat(
            steps(
                """
                SELECT rank() OVER (PARTITION BY b, a ORDER BY n), rank() OVER (PARTITION BY a ORDER BY b),
                  sum(n) OVER (PARTITION BY a)
                FROM t ORDER BY a, b
                """))
        .containsExactly("Window", "Sort", "Scan");
  }

  @Test
  void aWindowOverAnotherKeepsItsOrder() {
    assertThat(
            steps(
                "SELECT sum(gap) OVER (ORDER BY n) FROM (SELECT n, n - lag(n) OVER (ORDER BY n) AS"
                    + " gap FROM t)"))
        .containsExactly("Window", "Window", "Sort", "Scan");
  }

  @Test
  void anAggregateOfWholePartitionsNeedsNoSort() {
    assertThat(steps("SELECT n, sum(n) OVER (PARTITION BY a) FROM t"))
        .contains("Aggregate")
        .doesNotContain("Sort", "Window");
  }

  @Test
  void anUnusedCallGoesWithItsSort() {
    assertThat(steps("SELECT n FROM (SELECT n, rank() OVER (ORDER BY a) AS place FROM t)"))
        .containsExactly("Scan");
  }

  @Test
  void onlyAConditionOnThePartitionReachesTheScan() {
    assertThat(
            explain(
                "SELECT * FROM (SELECT a, b, rank() OVER (PARTITION BY a ORDER BY n) FROM t) WHERE"
                    + " a = 1 AND b = 2"))
        .contains("Filter b = 2")
        .containsPattern("Scan t .* where a = 1 ");
  }

  @Test
  void theFirstRanksAreChosenBeforeTheSort() {
    assertThat(steps("SELECT n FROM t QUALIFY row_number() OVER (ORDER BY n) <= 3"))
        .endsWith("TopN", "Scan");
    assertThat(steps("SELECT n FROM t QUALIFY rank() OVER (PARTITION BY a ORDER BY n) <= 3"))
        .containsSubsequence("Sort", "Join", "Aggregate");
    assertThat(steps("SELECT n FROM t QUALIFY rank() OVER (PARTITION BY n ORDER BY a) <= 3"))
        .doesNotContain("Join");
  }

  /** The kinds of the plan's relations, from the top, without its projections. */
  private List<String> steps(String sql) {
    return explain(sql)
        .lines()
        .skip(1)
        .map(line -> line.strip().substring(0, line.strip().indexOf(' ')))
        .filter(kind -> !kind.equals("Project"))
        .toList();
  }

  private String explain(String sql) {
    try (SqlEngine engine = new SqlEngine(data, settings())) {
      return engine.prepare(new Statement.Sql(sql)).explain();
    }
  }
}
