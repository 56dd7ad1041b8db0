package dev.narrows.spark.planning;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.plan.SubtreeTranslator;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.EmptyRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;

/**
 * What was decided for each logical operator, kept in its tags. Adaptive execution plans a query
 * again after each stage, and by then the decisions must stand.
 */
final class Decisions implements SubtreeTranslator.Refusals {
  static final Decisions TAGS = new Decisions();

  private static final TreeNodeTag<String> REFUSAL = new TreeNodeTag<>("narrows.refusal");
  private static final TreeNodeTag<Boolean> OFFLOADED = new TreeNodeTag<>("narrows.offloaded");

  private Decisions() {}

  @Override
  public Optional<String> of(LogicalPlan node) {
    return Scala.optional(node.getTagValue(REFUSAL));
  }

  @Override
  public void record(LogicalPlan node, String reason) {
    if (of(node).isEmpty() && !(node instanceof LogicalQueryStage)) {
      node.setTagValue(REFUSAL, reason);
    }
  }

  /** Unlike a refusal, this stands whatever isolation could do. */
  static void keepInSpark(LogicalPlan node, String reason) {
    TAGS.record(node, reason);
    setOffloaded(node, false);
  }

  static void withdrawRefusal(LogicalPlan node) {
    node.unsetTagValue(REFUSAL);
  }

  /** Empty until the operator has had its turn. */
  static Optional<Boolean> isOffloaded(LogicalPlan node) {
    return Scala.optional(node.getTagValue(OFFLOADED));
  }

  static void setOffloaded(LogicalPlan node, boolean offloaded) {
    node.setTagValue(OFFLOADED, offloaded);
  }

  /** Forgets what an earlier query decided for operators that this one shares with it. */
  static void startQuery(LogicalPlan plan) {
    if (!plan.exists(node -> node instanceof LogicalQueryStage || node instanceof EmptyRelation)) {
      forget(plan);
    }
  }

  private static void forget(LogicalPlan node) {
    node.unsetTagValue(REFUSAL);
    node.unsetTagValue(OFFLOADED);
    Scala.<LogicalPlan>list(node.children()).forEach(Decisions::forget);
  }
}
