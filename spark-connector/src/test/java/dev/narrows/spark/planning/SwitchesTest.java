package dev.narrows.spark.planning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Settings;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

/** The settings that choose what is offloaded, and what EXPLAIN says of them. */
class SwitchesTest {
  private static final String QUERY =
      "SELECT upper(town), sum(amount) FROM sales JOIN shops USING (shop) WHERE id > 9 GROUP BY 1";

  private final SparkSession session = Sales.session();
  private final List<String> expected =
      Plans.withoutNarrows(session, () -> Plans.rows(session.sql(QUERY)));

  @Test
  void everythingIsOffloadedByDefault() {
    assertThat(nodesOfARun()).allMatch(name -> name.matches("Narrows.*|Adaptive.*|.*QueryStage"));
  }

  @Test
  void narrowsIsTurnedOffAndOnBetweenQueries() {
    session.sql("SET spark.narrows.enabled=false");
    assertThat(nodesOfARun()).noneMatch(name -> name.startsWith("Narrows"));
    assertThat(explanation()).doesNotContain("Narrows");

    session.sql("SET spark.narrows.enabled=true");
    assertThat(nodesOfARun()).contains("NarrowsJoin");
  }

  @Test
  void aRollOutStartsWithScansAlone() {
    session.conf().set("spark.narrows.operator.default", false);
    session.conf().set("spark.narrows.operator.scan", true);

    assertThat(nodesOfARun().stream().filter(name -> name.startsWith("Narrows")))
        .containsOnly("NarrowsFragment", "NarrowsScan");
  }

  @Test
  void anOperatorIsTurnedOff() {
    session.conf().set("spark.narrows.operator.aggregate", false);

    assertThat(nodesOfARun()).contains("HashAggregate", "NarrowsJoin");
    assertThat(explanation()).contains("spark.narrows.operator.aggregate");
  }

  @Test
  void anExpressionIsTurnedOff() {
    session.conf().set("spark.narrows.expression.upper", false);

    assertThat(nodesOfARun()).contains("NarrowsAggregate", "Project", "NarrowsJoin");
    assertThat(explanation()).contains("spark.narrows.expression.upper");
  }

  @Test
  void stagesModeOffloadsScans() {
    session.conf().set(Settings.MODE, "Stages");

    assertThat(nodesOfARun()).contains("NarrowsFilter", "NarrowsScan");
  }

  @Test
  void aMalformedSettingIsNamed() {
    session.conf().set(Settings.MODE, "fast");

    assertThat(nodesOfARun()).doesNotContain("NarrowsJoin");
    assertThat(explanation()).contains("spark.narrows.mode must be auto, single or stages");
  }

  @Test
  void everyFormOfExplainGivesTheReasons() {
    for (String form : List.of("", "EXTENDED", "FORMATTED")) {
      String sql =
          "EXPLAIN " + form + " SELECT amount * rand(1) FROM (SELECT DISTINCT amount FROM sales)";
      assertThat(session.sql(sql).head().getString(0))
          .contains("NarrowsAggregate", "NarrowsScan", "The function rand is not supported");
    }
  }

  private List<String> nodesOfARun() {
    Dataset<Row> query = session.sql(QUERY);
    assertThat(Plans.rows(query)).containsExactlyInAnyOrderElementsOf(expected);
    return Plans.nodes(query);
  }

  private String explanation() {
    return session.sql("EXPLAIN " + QUERY).head().getString(0);
  }
}
