package dev.narrows.spark.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Compares a query over some groups of a case's rows, which it reads as the table t.
 *
 * @param placement asserts what was offloaded
 * @param mayRerun whether Narrows may fail where Spark does not
 */
public record GroupCheck(
    SparkSession session, String query, Consumer<Comparison> placement, boolean mayRerun) {
  /** If the groups fail together, each is run alone. */
  public void run(CaseTable table, int first, int end) {
    CaseTable groups = table.groups(first, end);
    if (groups.rows().isEmpty()) {
      return;
    }
    Dataset.ofRows(session, groups.relation()).createOrReplaceTempView("t");
    Comparison comparison = Comparison.of(session.sql(query));
    placement.accept(comparison);
    boolean agrees = comparison.difference().isEmpty() && !comparison.ours().failed();
    if (!agrees && end - first > 1) {
      for (int group = first; group < end; group++) {
        run(table, group, group + 1);
      }
      if (comparison.ours().failed() || comparison.sparks().failed()) {
        return;
      }
    }
    List<List<Object>> rows = groups.rows().stream().map(groups::show).toList();
    assertThat(comparison.difference()).as("For %s", rows).isEmpty();
    assertThat(comparison.needsRerun() && !mayRerun)
        .as("For %s only Narrows fails: %s", rows, comparison.ours())
        .isFalse();
  }
}
