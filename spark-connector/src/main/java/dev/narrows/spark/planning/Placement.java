package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.plan.Shape;
import dev.narrows.spark.translator.plan.Subtree;
import dev.narrows.spark.translator.plan.SubtreeTranslator;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WindowGroupLimit;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;

/** The rules by which something that could be translated stays in Spark all the same. */
final class Placement {
  static final String FILE_NAMES = "Only Spark's own scan tells input_file_name its file";

  static final String STREAMING_JOIN = "Spark stops this join as soon as a LIMIT above it is met";
  static final String IN_STAGES = "It runs in Spark's own partitions";

  static final String TOO_LARGE = "It may be too large for one executor of several";

  private Placement() {}

  static boolean isLeftToStages(String reason) {
    return reason.equals(IN_STAGES) || reason.equals(TOO_LARGE);
  }

  static void requireEnabled(Settings settings) {
    if (!settings.enabled()) {
      throw new Unsupported(Settings.ENABLED + " is false");
    }
  }

  /** To be verified, stages mode takes the same subtrees, and runs each both ways. */
  static void requireSingleMode(Settings settings) {
    requireEnabled(settings);
    if (settings.flag(Settings.SCANS_ONLY, false)
        || (settings.mode() == Settings.Mode.STAGES && !settings.verify())) {
      throw new Unsupported(IN_STAGES);
    }
  }

  static void requireWorthwhile(Subtree subtree, boolean isAnswer) {
    Shape shape = subtree.shape();
    LogicalPlan top = subtree.nodes().get(0);
    if (shape.partitionedBy().isPresent()) {
      throw new Unsupported("Spark keeps the partitions that a repartition asks for");
    }
    if (shape.awaitsJoin()) {
      throw new Unsupported("Spark prunes its partitions by a join that stays in Spark");
    }
    if (shape.passesInput()) {
      throw Unsupported.rowsFromSpark();
    }
    if (top instanceof LocalRelation
        || top instanceof OneRowRelation
        || top instanceof WindowGroupLimit) {
      throw new Unsupported("There is no work to offload");
    }
    if (!shape.shuffles() && !isAnswer) {
      throw new Unsupported(IN_STAGES);
    }
    if (subtree.root().inputs().stream()
        .anyMatch(input -> input.input() instanceof LogicalQueryStage)) {
      throw new Unsupported("Spark has already shuffled its input");
    }
  }

  /** One server uses one machine, so on a cluster it takes only what is small. */
  static boolean needsStages(Subtree subtree, Settings settings, SparkContext context) {
    if (!ModeChoice.of(settings, context).usesStages()) {
      return false;
    }
    return settings.mode() == Settings.Mode.STAGES
        || subtree.fileBytes() > settings.singleMaxBytes()
        || !subtree.root().inputs().isEmpty()
        || subtree.nodes().stream()
            .anyMatch(org.apache.spark.sql.catalyst.plans.logical.Range.class::isInstance);
  }

  /** A small part of a large query gains nothing from a job of its own. */
  static void keepForStages(LogicalPlan node) {
    for (LogicalPlan child : Scala.<LogicalPlan>list(node.children())) {
      Decisions.keepInSpark(child, TOO_LARGE);
      keepForStages(child);
    }
  }

  /** Under a limit that stays in Spark, a broadcast join stops early. A query of ours would not. */
  static void keepStreamingJoins(LogicalPlan node) {
    if (node instanceof Join join) {
      if (!SubtreeTranslator.isBroadcast(join.left())
          && !SubtreeTranslator.isBroadcast(join.right())) {
        return;
      }
      Decisions.keepInSpark(join, STREAMING_JOIN);
    }
    if (!(node instanceof Aggregate
        || node instanceof Sort
        || node instanceof Window
        || node instanceof GlobalLimit)) {
      Scala.<LogicalPlan>list(node.children()).forEach(Placement::keepStreamingJoins);
    }
  }

  static boolean readsFileName(Expression expression) {
    return expression.exists(
        part ->
            part instanceof InputFileName
                || part instanceof InputFileBlockStart
                || part instanceof InputFileBlockLength);
  }

  /** Keeps in Spark all that shares a task with this operator. */
  static void keepScans(LogicalPlan node) {
    for (LogicalPlan child : Scala.<LogicalPlan>list(node.children())) {
      Decisions.keepInSpark(child, FILE_NAMES);
      keepScans(child);
    }
  }
}
