package dev.narrows.spark.planning;

import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/** The operators of Spark's that do no work of their own worth offloading. */
public final class Plumbing {
  private Plumbing() {}

  /** Whether it only passes rows on, takes the first of each task's, or gives a few constants. */
  public static boolean onlyServes(SparkPlan node) {
    return node instanceof WholeStageCodegenExec
        || node instanceof InputAdapter
        || node instanceof ColumnarToRowExec
        || node instanceof AdaptiveSparkPlanExec
        || node instanceof QueryStageExec
        || node instanceof AQEShuffleReadExec
        || node instanceof ReusedExchangeExec
        || node instanceof BaseSubqueryExec
        || node instanceof CollectLimitExec
        || node instanceof TakeOrderedAndProjectExec
        || isSmallTable(node);
  }

  static boolean isSmallTable(SparkPlan node) {
    return node instanceof LocalTableScanExec
        || node.nodeName().contains("OneRowRelation")
        || node.nodeName().equals("EmptyRelation");
  }

  /** The exchange whose stage the node reads, or else the node. */
  static SparkPlan exchangeBehind(SparkPlan node) {
    if (node instanceof AQEShuffleReadExec read) {
      return exchangeBehind(read.child());
    }
    if (node instanceof ReusedExchangeExec reused) {
      return reused.child();
    }
    return node instanceof ExchangeQueryStageExec stage ? exchangeBehind(stage.plan()) : node;
  }
}
