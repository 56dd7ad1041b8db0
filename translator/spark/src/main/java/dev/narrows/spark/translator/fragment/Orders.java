package dev.narrows.spark.translator.fragment;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.relation.SplitAggregates;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;

/**
 * Spark sorts for its joins, windows and some aggregates, and relies on the order that they leave.
 * The engine neither needs the one nor leaves the other. So those sorts are dropped, and an order
 * is restored where something above can see it.
 */
final class Orders {
  private Orders() {}

  /** Whether the child is a sort that only serves Spark's way of running its parent. */
  static boolean onlyServes(SparkPlan child, SparkPlan parent) {
    return child instanceof SortExec sort
        && (parent instanceof SortMergeJoinExec || (sortsItself(parent) && !isFiner(sort, parent)));
  }

  /** Whether the order of an operator's input matters, given whether that of its output does. */
  static boolean matterBelow(SparkPlan operator, boolean matterAbove) {
    if (operator instanceof BaseAggregateExec aggregate) {
      return SplitAggregates.dependsOnOrder(aggregate);
    }
    if (operator instanceof LimitExec) {
      return true;
    }
    if (operator instanceof SortExec || operator instanceof BaseJoinExec) {
      return false;
    }
    return sortsItself(operator) ? isFiner(operator.children().head(), operator) : matterAbove;
  }

  /** The order that Spark's operator leaves, and the engine's may not. */
  static List<SortOrder> lostBy(SparkPlan operator) {
    if (!(operator instanceof BaseJoinExec) && !sortsItself(operator)) {
      return List.of();
    }
    return Scala.<SortOrder>list(operator.outputOrdering()).stream()
        .takeWhile(key -> key.child().references().subsetOf(operator.outputSet()))
        .toList();
  }

  private static boolean sortsItself(SparkPlan operator) {
    return operator instanceof WindowExec
        || operator instanceof WindowGroupLimitExec
        || operator instanceof SortAggregateExec;
  }

  /** A finer order than the parent asks for may be the user's, and decides ties. */
  private static boolean isFiner(SparkPlan child, SparkPlan parent) {
    return child.outputOrdering().size() > parent.requiredChildOrdering().head().size();
  }
}
