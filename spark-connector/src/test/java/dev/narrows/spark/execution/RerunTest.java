package dev.narrows.spark.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.planning.Sales;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a failure in Narrows, Spark's error or answer stands. */
class RerunTest {
  private final SparkSession session = Sales.session();

  @BeforeEach
  void allowReruns() {
    session.conf().unset(Settings.RERUN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id / amount AS share FROM sales",
        "SELECT shop, sum(id / amount) AS share FROM sales GROUP BY shop",
        "SELECT 1 AS one FROM sales WHERE id / amount = 1 HAVING 1 < 2",
        "SELECT tinyint(max(amount)) AS most FROM sales",
        "SELECT int(town) AS town FROM sales JOIN shops USING (shop)"
      })
  void anErrorIsSparksOwn(String sql) {
    String folder = Sessions.temporaryFolder().toString();
    assertThat(Plans.nodes(session.sql(sql))).contains("NarrowsScan");

    assertSameError(sql, Dataset::collectAsList);
    assertSameError(sql, query -> query.rdd().count());
    assertSameError(sql, query -> query.write().mode(SaveMode.Overwrite).parquet(folder));
  }

  /** The engine holds only valid UTF-8, and the last rows have none. */
  @ParameterizedTest
  @ValueSource(strings = {"", "ORDER BY id"})
  void whatOnlyNarrowsFailsOnIsAnswered(String order) {
    String sql =
        "SELECT id, length(string(if(id < 19000, x'41', x'ff'))) FROM sales WHERE shop < 9 "
            + order;
    assertThat(Plans.nodes(session.sql(sql))).contains("NarrowsProject");
    var expected = Plans.withoutNarrows(session, () -> Plans.rows(session.sql(sql)));

    assertThat(Plans.rows(session.sql(sql))).isEqualTo(expected);
    assertThat(session.sql(sql).javaRDD().map(row -> row.mkString("[", ",", "]")).collect())
        .isEqualTo(expected);
  }

  /** The first leaves Narrows as batches, and the others as rows. */
  @ParameterizedTest
  @ValueSource(strings = {"amount", "NULL", "struct(amount)"})
  void sparkTakesOverAScanAtTheRowWhereItStopped(String column) {
    session.conf().set(Settings.MODE, "stages");
    String sql = "SELECT id, hex(string(if(id < 19000, x'41', x'ff'))), %s FROM sales";
    Supplier<List<String>> rows = () -> Plans.rows(session.sql(sql.formatted(column)));

    assertThat(Plans.nodes(session.sql(sql.formatted(column)))).contains("NarrowsProject");
    assertThat(rows.get()).isEqualTo(Plans.withoutNarrows(session, rows));
  }

  @Test
  void noJobFailsForARerun() {
    session.sparkContext().setJobGroup("rerun", "", false);
    try {
      String sql = "SELECT string(if(id < 19000, x'41', x'ff')) AS text FROM sales ORDER BY id";
      assertThat(session.sql(sql).collectAsList()).hasSize(Sales.ROWS);
      assertThat(session.sql(sql).rdd().count()).isEqualTo(Sales.ROWS);
    } finally {
      session.sparkContext().clearJobGroup();
    }
    var tracker = session.sparkContext().statusTracker();
    for (int job : tracker.getJobIdsForGroup("rerun")) {
      assertThat(tracker.getJobInfo(job).get().status().name()).isNotEqualTo("FAILED");
    }
  }

  private void assertSameError(String sql, Consumer<Dataset<Row>> action) {
    Throwable sparks =
        Plans.withoutNarrows(session, () -> catchThrowable(() -> action.accept(session.sql(sql))));

    assertThat(catchThrowable(() -> action.accept(session.sql(sql))))
        .hasSameClassAs(sparks)
        .extracting(error -> ((org.apache.spark.SparkThrowable) error).getCondition())
        .isEqualTo(((org.apache.spark.SparkThrowable) sparks).getCondition());
  }
}
