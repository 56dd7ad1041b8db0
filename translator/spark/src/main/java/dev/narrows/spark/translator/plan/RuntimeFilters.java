package dev.narrows.spark.translator.plan;

import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.DynamicPruning;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** The filters that Spark derives from joins. The engine derives its own, so these are dropped. */
final class RuntimeFilters {
  private RuntimeFilters() {}

  static boolean isOne(Expression conjunct) {
    return conjunct instanceof DynamicPruning
        || (conjunct instanceof BloomFilterMightContain test
            && test.bloomFilterExpression().exists(RuntimeFilters::buildsBloomFilter));
  }

  /** Whether Spark would skip partitions of a table under this plan by the keys of a join. */
  static boolean prunePartitionsOf(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.DYNAMIC_PRUNING_SUBQUERY());
  }

  /** The name is the optimizer's own. A filter that a user builds is no mere hint. */
  private static boolean buildsBloomFilter(Expression expression) {
    return expression instanceof ScalarSubquery subquery
        && subquery
            .plan()
            .exists(node -> node.output().exists(column -> column.name().equals("bloomFilter")));
  }
}
