package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stages mode: turns adjacent physical operators into fragments, and their exchanges into ours. It
 * runs on each stage as that starts, so adaptive execution only ever plans with Spark's operators.
 * In single mode it takes only the scans that no query has.
 */
public final class OffloadStages extends Rule<SparkPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(OffloadStages.class);

  private final SparkSession session;
  private final boolean isEarly;

  /** An early rule runs before the plan is cut into stages, in time for EXPLAIN. */
  public OffloadStages(SparkSession session, boolean isEarly) {
    this.session = session;
    this.isEarly = isEarly;
  }

  @Override
  public SparkPlan apply(SparkPlan plan) {
    Settings settings = new Settings(session.sessionState().conf());
    try {
      Placement.requireEnabled(settings);
      // To be verified, a query has run its subtrees in stages already.
      boolean usesStages =
          ModeChoice.of(settings, session.sparkContext()).usesStages() && !settings.verify();
      if (usesStages && isEarly) {
        return plan;
      }
      StageRules.Reach scans = isEarly ? StageRules.Reach.STATIC_SCANS : StageRules.Reach.SCANS;
      StageRules rules =
          new StageRules(
              settings, session.sparkContext(), usesStages ? StageRules.Reach.ALL : scans);
      return new StageBuilder(rules, settings).offload(plan);
    } catch (Unsupported unsupported) {
      return plan;
    } catch (Exception | LinkageError | StackOverflowError failure) {
      LOG.warn("Narrows could not translate a stage, and leaves it to Spark", failure);
      return plan;
    }
  }
}
