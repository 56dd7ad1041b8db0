package dev.narrows.spark.execution;

import dev.narrows.spark.Settings;
import dev.narrows.spark.translator.version.Since41;
import dev.narrows.spark.verify.Verification;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveExecutionContext;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;
import scala.collection.immutable.Seq;

/** An offloaded subtree, as Spark would have run it. It is planned only if it is needed. */
public final class SparksPlan {
  private final LogicalPlan logical;

  SparksPlan(LogicalPlan logical) {
    this.logical = logical;
  }

  Seq<SortOrder> ordering() {
    return logical.outputOrdering();
  }

  /** With nothing offloaded. */
  public SparkPlan alone(SparkSession session) {
    return plan(session, Map.of(Settings.ENABLED, "false"));
  }

  Verification verification(SparkSession session) {
    return new Verification(
        withoutStages(logical),
        part -> new SparksPlan(part).alone(session),
        session.sparkContext());
  }

  SparkPlan withOffloadedScans(SparkSession session) {
    return plan(session, Map.of(Settings.MODE, "single", Settings.SCANS_ONLY, "true"));
  }

  /** A failure shows, so that Spark's rows are not taken for ours. */
  SparkPlan inStages(SparkSession session) {
    return plan(
        session,
        Map.of(Settings.MODE, "stages", Settings.VERIFY, "false", Settings.RERUN, "false"));
  }

  /** A session of its own keeps the setting for as long as adaptive execution goes on planning. */
  private SparkPlan plan(SparkSession session, Map<String, String> settings) {
    SparkSession own = session.cloneSession();
    settings.forEach(own.sessionState().conf()::setConfString);
    LogicalPlan whole = withoutStages(logical).clone();
    return own.withActive(
        () -> {
          QueryExecution execution =
              own.sessionState().executePlan(whole, CommandExecutionMode.SKIP());
          return Since41.executedPlan(whole, new AdaptiveExecutionContext(own, execution));
        });
  }

  private static LogicalPlan withoutStages(LogicalPlan plan) {
    return plan instanceof LogicalQueryStage stage
        ? withoutStages(stage.logicalPlan())
        : plan.mapChildren(SparksPlan::withoutStages);
  }
}
