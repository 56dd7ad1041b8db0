package dev.narrows.spark;

import dev.narrows.spark.planning.OffloadStages;
import dev.narrows.spark.planning.OffloadSubtrees;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Adds our planning to each session. {@code NarrowsPlugin} registers it. */
public final class NarrowsExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectPlannerStrategy(
        session -> new OffloadSubtrees((org.apache.spark.sql.classic.SparkSession) session));
    // Adaptive execution applies columnar rules only to a stage that starts, too late for EXPLAIN.
    extensions.injectQueryStagePrepRule(
        session ->
            new OffloadStages(
                (org.apache.spark.sql.classic.SparkSession) session, /* isEarly= */ true));
    extensions.injectColumnar(
        session ->
            new ColumnarRule() {
              @Override
              public Rule<SparkPlan> preColumnarTransitions() {
                return new OffloadStages(
                    (org.apache.spark.sql.classic.SparkSession) session, /* isEarly= */ false);
              }
            });
    return BoxedUnit.UNIT;
  }
}
