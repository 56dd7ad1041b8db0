package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.server.Servers;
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

  private Placement() {}

  static void requireEnabled(Settings settings) {
    if (!settings.enabled()) {
      throw new Unsupported(Settings.ENABLED + " is false");
    }
  }

  static void requireSingleMode(Settings settings) {
    requireEnabled(settings);
    if (settings.mode() == Settings.Mode.STAGES) {
      throw new Unsupported(
          "Stages mode offloads only scans, filters and projections. Set "
              + Settings.MODE
              + "=single");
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
      throw new Unsupported(
          "Its rows come from Spark, and sending them would cost more than it saves");
    }
    if (top instanceof LocalRelation
        || top instanceof OneRowRelation
        || top instanceof WindowGroupLimit) {
      throw new Unsupported("There is no work to offload");
    }
    if (!shape.shuffles() && !isAnswer) {
      throw new Unsupported("It runs in Spark's own partitions");
    }
    if (subtree.root().inputs().stream()
        .anyMatch(input -> input.input() instanceof LogicalQueryStage)) {
      throw new Unsupported("Spark has already shuffled its input");
    }
  }

  /** One server uses one machine, so on a cluster it takes only what is small. */
  static void requireOneServerSuffices(Subtree subtree, Settings settings, SparkContext context) {
    if (settings.mode() == Settings.Mode.SINGLE
        || Servers.isOnDriver()
        || hasOneExecutor(context)) {
      return;
    }
    boolean isSmall =
        subtree.fileBytes() <= settings.singleMaxBytes()
            && subtree.root().inputs().isEmpty()
            && subtree.nodes().stream()
                .noneMatch(org.apache.spark.sql.catalyst.plans.logical.Range.class::isInstance);
    if (!isSmall) {
      throw new Unsupported(
          "It may be too large for one executor of several. Raise %s, or set %s=single"
              .formatted(Settings.SINGLE_MAX_BYTES, Settings.MODE));
    }
  }

  /** Under a limit that stays in Spark, a broadcast join stops early. A query of ours would not. */
  static void keepStreamingJoins(LogicalPlan node) {
    if (node instanceof Join join) {
      if (!SubtreeTranslator.isBroadcast(join.left())
          && !SubtreeTranslator.isBroadcast(join.right())) {
        return;
      }
      Decisions.keepInSpark(join, "Spark stops this join as soon as a LIMIT above it is met");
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

  private static boolean hasOneExecutor(SparkContext context) {
    return !context.getConf().getBoolean("spark.dynamicAllocation.enabled", false)
        && context.getExecutorIds().size() == 1;
  }
}
