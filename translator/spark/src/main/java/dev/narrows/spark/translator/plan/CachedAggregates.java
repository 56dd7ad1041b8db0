package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.types.DecimalType;

/**
 * Spark's generated code adds up a row of its own cache in less time than it takes to send it,
 * unless there are very many groups. Their number is not known, so such an aggregate stays.
 */
final class CachedAggregates {
  /** Sending this many rows takes about as long as Spark needs to start an aggregate. */
  private static final long FEW_ROWS = 1_000_000;

  private CachedAggregates() {}

  static void requireWorthwhile(Aggregate aggregate) {
    if (readsLargeCache(aggregate.child())
        && !aggregate.expressions().exists(result -> result.exists(CachedAggregates::isCostly))) {
      throw new Unsupported(
          "Spark adds up its own cache faster than it sends it. Narrows caches Parquet by itself,"
              + " so try it without cache()");
    }
  }

  private static boolean readsLargeCache(LogicalPlan plan) {
    if (plan instanceof InMemoryRelation) {
      // Its rows are counted once it is filled. Until then, filling it is most of the work.
      return plan.stats().rowCount().exists(rows -> rows.longValue() > FEW_ROWS);
    }
    return (plan instanceof Project || plan instanceof Filter)
        && !plan.expressions()
            .exists(value -> value.exists(UserDefinedExpression.class::isInstance))
        && readsLargeCache(plan.children().head());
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
