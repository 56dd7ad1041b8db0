package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsQueryExec;
import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.ExtendedExplainGenerator;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;

/** The part of EXPLAIN that says which mode runs a query. {@code NarrowsPlugin} registers it. */
public final class ModeExplanation implements ExtendedExplainGenerator {
  @Override
  public String title() {
    return "mode";
  }

  @Override
  public String generateExtendedInfo(SparkPlan plan) {
    Settings settings = new Settings(plan.conf());
    ModeChoice choice;
    try {
      Placement.requireEnabled(settings);
      choice = ModeChoice.of(settings, plan.session().sparkContext());
    } catch (Unsupported off) {
      return "none, because " + off.getMessage() + "\n";
    }
    if (!choice.usesStages()) {
      return "single, because " + choice.reason() + "\n";
    }
    SparkPlan operators =
        plan instanceof AdaptiveSparkPlanExec adaptive ? adaptive.executedPlan() : plan;
    if (settings.mode() == Settings.Mode.AUTO
        && operators.exists(NarrowsQueryExec.class::isInstance)) {
      return "single, because it reads at most " + Settings.SINGLE_MAX_BYTES + "\n";
    }
    String mode = "stages, because " + choice.reason() + "\n";
    // Spark asks again after each stage, and by then the plan shows what has run.
    return plan instanceof AdaptiveSparkPlanExec adaptive
            && !adaptive.isFinalPlan()
            && !Fallbacks.isUnderWay(plan)
        ? mode
            + "Each stage is offloaded as it starts. As things stand:\n"
            + Fallbacks.asItWouldRun(adaptive).treeString()
        : mode;
  }
}
