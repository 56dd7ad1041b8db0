package dev.narrows.spark.stages;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.relation.SplitAggregates;
import dev.narrows.spark.translator.version.Release;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import org.apache.spark.sql.types.DoubleType;

/**
 * Spark can compare the checksums of a map task's two runs, and run later stages again if they
 * differ. Our blocks have no such checksum, so Spark is told beforehand that they may.
 */
final class Repeatability {
  private static final String RETRIES_ON_MISMATCH =
      "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch";

  private Repeatability() {}

  static boolean needsFullRetry(SparkPlan stage) {
    return Release.SPARK_4_1.isReached()
        && Boolean.parseBoolean(stage.conf().getConfString(RETRIES_ON_MISMATCH))
        && mayVary(stage);
  }

  private static boolean mayVary(SparkPlan operator) {
    if (operator instanceof NarrowsFragmentExec fragment) {
      return mayVary(fragment.sparksOperators());
    }
    return !(operator instanceof Exchange)
        && (showsOrder(operator)
            || operator.expressions().exists(expression -> !expression.deterministic())
            || operator.children().exists(Repeatability::mayVary));
  }

  /** A partial aggregate is harmless, since each of its groups goes whole to one partition. */
  private static boolean showsOrder(SparkPlan operator) {
    if (operator instanceof BaseAggregateExec aggregate) {
      return aggregate.requiredChildDistributionExpressions().isDefined()
          && (SplitAggregates.dependsOnOrder(aggregate)
              || Scala.<Attribute>list(aggregate.aggregateAttributes()).stream()
                  .anyMatch(result -> result.dataType() instanceof DoubleType));
    }
    return operator instanceof WindowExec
        || operator instanceof WindowGroupLimitExec
        || operator instanceof LimitExec;
  }
}
