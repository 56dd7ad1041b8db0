package dev.narrows.spark.translator.version;

import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveExecutionContext;
import org.apache.spark.sql.execution.python.EvalPythonExec.ArgumentMetadata;
import org.apache.spark.storage.BlockManagerId;
import scala.Option;

/** The calls that Spark 4.1 changed. {@code spark-versions/before-4.1} has its twin. */
public final class Since41 {
  private Since41() {}

  public static SparkPlan executedPlan(LogicalPlan plan, AdaptiveExecutionContext context) {
    return QueryExecution.prepareExecutedPlan(plan, context);
  }

  public static MapStatus mapStatus(BlockManagerId location, long[] lengths, long mapId) {
    return MapStatus$.MODULE$.apply(location, lengths, mapId, 0);
  }

  public static ArgumentMetadata pythonArgument(int position) {
    return new ArgumentMetadata(position, Option.empty(), false);
  }
}
