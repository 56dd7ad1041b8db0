package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DecimalType;

/**
 * Spark's generated code adds up a row of its own source in less time than it takes to send it,
 * unless there are very many groups. Their number is not known, so such an aggregate stays.
 */
final class CheapAggregates {
  /** Sending this many rows takes about as long as Spark needs to start an aggregate. */
  private static final long FEW_ROWS = 1_000_000;

  /** About as many rows, in files that don't tell their number. */
  private static final long FEW_BYTES = 32 << 20;

  private CheapAggregates() {}

  /** For an aggregate whose rows would come straight from Spark. */
  static void requireWorthwhile(Aggregate aggregate) {
    if (readsLargeSource(aggregate.child())
        && !aggregate.expressions().exists(result -> result.exists(CheapAggregates::isCostly))) {
      throw new Unsupported(
          "Spark adds up its own rows faster than it sends them. Narrows reads and caches Parquet"
              + " by itself, without cache()");
    }
  }

  private static boolean readsLargeSource(LogicalPlan plan) {
    if (plan instanceof LeafNode) {
      // A stage that has run tells its size too late to change what was decided.
      return !(plan instanceof LogicalQueryStage) && isLarge(plan.stats());
    }
    return (plan instanceof Project || plan instanceof Filter)
        && !plan.expressions()
            .exists(value -> value.exists(UserDefinedExpression.class::isInstance))
        && readsLargeSource(plan.children().head());
  }

  private static boolean isLarge(Statistics source) {
    if (source.rowCount().isDefined()) {
      return source.rowCount().get().doubleValue() > FEW_ROWS;
    }
    double bytes = source.sizeInBytes().doubleValue();
    double unknown = (double) SQLConf.get().defaultSizeInBytes();
    return bytes > FEW_BYTES && bytes < unknown;
  }

  /** Whether Spark needs more than a few primitives for each group. */
  private static boolean isCostly(Expression expression) {
    if (!(expression instanceof AggregateExpression call)) {
      return false;
    }
    return call.isDistinct()
        || !(call.aggregateFunction() instanceof DeclarativeAggregate)
        || call.dataType() instanceof DecimalType
        || !UnsafeRow.isMutable(call.dataType());
  }
}
