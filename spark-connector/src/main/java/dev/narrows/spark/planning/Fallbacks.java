package dev.narrows.spark.planning;

import dev.narrows.spark.execution.NarrowsExec;
import dev.narrows.spark.stages.NarrowsBroadcastExec;
import dev.narrows.spark.stages.NarrowsShuffleExec;
import dev.narrows.spark.translator.expression.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;

/** Tells, of a physical plan, what was left to Spark and why. */
public final class Fallbacks {
  private static final TreeNodeTag<String> REFUSAL = new TreeNodeTag<>("narrows.refusal");

  /** One of Spark's operators, by its name in the plan. */
  public record Fallback(String operator, String reason) {}

  private Fallbacks() {}

  /** From the root down. Operators that only serve another, as an exchange does, are left out. */
  public static List<Fallback> of(SparkPlan plan) {
    List<Fallback> fallbacks = new ArrayList<>();
    Set<LogicalPlan> explained = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SparkPlan node : nodes(plan)) {
      Optional<LogicalPlan> logical = Scala.optional(node.logicalLink());
      boolean isPlumbing =
          (node instanceof Exchange && !isAskedFor(node) && node.getTagValue(REFUSAL).isEmpty())
              || node instanceof WholeStageCodegenExec
              || node instanceof InputAdapter
              || node instanceof ColumnarToRowExec;
      if (isOurs(node) || isPlumbing || inner(node).isPresent()) {
        continue;
      }
      Optional<String> own = Scala.optional(node.getTagValue(REFUSAL));
      own.or(
              () ->
                  logical
                      .filter(explained::add)
                      .flatMap(Decisions.TAGS::of)
                      .filter(
                          reason ->
                              !Placement.isLeftToStages(reason) || !Plumbing.onlyServes(node)))
          .ifPresent(reason -> fallbacks.add(new Fallback(node.nodeName().strip(), reason)));
    }
    return fallbacks;
  }

  /** Every operator of a plan, also inside its stages and subqueries. */
  public static List<SparkPlan> nodes(SparkPlan plan) {
    List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
    inner(plan).ifPresent(inner -> nodes.addAll(nodes(inner)));
    Scala.<SparkPlan>list(plan.children()).forEach(child -> nodes.addAll(nodes(child)));
    Scala.<SparkPlan>list(plan.subqueries()).forEach(subquery -> nodes.addAll(nodes(subquery)));
    return nodes;
  }

  public static boolean isOurs(SparkPlan node) {
    return node instanceof NarrowsExec
        || node instanceof NarrowsShuffleExec
        || node instanceof NarrowsBroadcastExec;
  }

  /** Whether some of its stages have started, and others are still to be planned. */
  static boolean isUnderWay(SparkPlan plan) {
    return plan instanceof AdaptiveSparkPlanExec adaptive
        && !adaptive.isFinalPlan()
        && adaptive.executedPlan().exists(QueryStageExec.class::isInstance);
  }

  /** With the stages that have not started offloaded as they would be now. */
  static SparkPlan asItWouldRun(AdaptiveSparkPlanExec adaptive) {
    SparkPlan plan = adaptive.executedPlan();
    SparkSession session = adaptive.session();
    return adaptive.isFinalPlan() || session == null
        ? plan
        : session.withActive(() -> new OffloadStages(session, /* isEarly= */ false).apply(plan));
  }

  static void record(SparkPlan node, String reason) {
    node.setTagValue(REFUSAL, reason);
  }

  private static boolean isAskedFor(SparkPlan exchange) {
    return exchange instanceof ShuffleExchangeLike shuffle
        && !shuffle.shuffleOrigin().equals(ENSURE_REQUIREMENTS$.MODULE$);
  }

  private static Optional<SparkPlan> inner(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return Optional.of(asItWouldRun(adaptive));
    }
    if (plan instanceof CommandResultExec command) {
      return Optional.of(command.commandPhysicalPlan());
    }
    return plan instanceof QueryStageExec stage ? Optional.of(stage.plan()) : Optional.empty();
  }
}
