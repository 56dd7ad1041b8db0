package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.InputBatches;
import dev.narrows.spark.stages.InputLeaf;
import dev.narrows.spark.stages.NarrowsBroadcastExec;
import dev.narrows.spark.stages.NarrowsFragmentExec;
import dev.narrows.spark.stages.NarrowsShuffleExec;
import dev.narrows.spark.stages.Subqueries;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ExecSubqueryExpression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryBroadcastExec;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/** Replaces what {@link StageRules} takes of a physical plan. */
final class StageBuilder {
  private final StageRules rules;
  private final Settings settings;

  StageBuilder(StageRules rules, Settings settings) {
    this.rules = rules;
    this.settings = settings;
  }

  SparkPlan offload(SparkPlan plan) {
    if (!rules.usesStages()) {
      return convert(plan, true);
    }
    SparkPlan shared = Subqueries.replace(plan, this::sharingBroadcast);
    rules.keepStreamingJoins(shared);
    return convert(shared, true);
  }

  private SparkPlan convert(SparkPlan node, boolean keepsOrder) {
    if (node.expressions().exists(Placement::readsFileName)) {
      return keepingScans(node);
    }
    if (!rules.concerns(node)) {
      return rules.usesStages()
          ? withLimitBelow(node).orElseGet(() -> convertChildren(node))
          : convertChildren(node);
    }
    Optional<String> refusal = rules.refusal(node);
    try {
      return refusal.isPresent() ? leave(node, refusal.get()) : take(node, keepsOrder);
    } catch (Unsupported whole) {
      return leave(node, String.valueOf(whole.getMessage()));
    }
  }

  private SparkPlan take(SparkPlan node, boolean keepsOrder) {
    if (node instanceof ShuffleExchangeExec shuffle) {
      return NarrowsShuffleExec.replacing(
          shuffle,
          fragment(shuffle.child(), UnaryOperator.identity(), keepsOrderBelow(node), true));
    }
    if (node instanceof BroadcastExchangeExec broadcast) {
      SparkPlan rows = broadcast.child();
      return NarrowsBroadcastExec.replacing(
          broadcast,
          isInFragment(rows)
              ? fragment(rows, UnaryOperator.identity(), false, true)
              : convert(rows, false));
    }
    return fragment(node, UnaryOperator.identity(), keepsOrder, false);
  }

  private SparkPlan leave(SparkPlan node, String reason) {
    Fallbacks.record(node, reason);
    SparkPlan split =
        node instanceof FilterExec filter ? FilterSplits.split(filter, rules.switches()) : node;
    return FilterSplits.skipsRowGroups(split) ? node : convertChildren(split);
  }

  private SparkPlan convertChildren(SparkPlan node) {
    SparkPlan converted = node.mapChildren(child -> convert(child, keepsOrderBelow(node)));
    // Early releases of 4.1 put batches' partitions one after another, whatever the union claims.
    return node instanceof UnionExec && !(node.outputPartitioning() instanceof UnknownPartitioning)
        ? converted.mapChildren(
            child -> child instanceof NarrowsFragmentExec ours ? ours.withoutBatches() : child)
        : converted;
  }

  /** Any operator of Spark's may see the order of its rows, but a shuffle to many loses it. */
  private static boolean keepsOrderBelow(SparkPlan node) {
    return !(node instanceof Exchange)
        || node.outputPartitioning().equals(SinglePartition$.MODULE$);
  }

  /** Spark then only takes the first of the rows that each task has left. */
  private Optional<SparkPlan> withLimitBelow(SparkPlan node) {
    UnaryOperator<SparkPlan> limit;
    if (node instanceof CollectLimitExec first && first.limit() >= 0) {
      limit = rows -> new LocalLimitExec(first.limit(), rows);
    } else if (node instanceof TakeOrderedAndProjectExec top) {
      limit =
          rows -> new LocalLimitExec(top.limit(), new SortExec(top.sortOrder(), false, rows, 0));
    } else {
      return Optional.empty();
    }
    try {
      return isInFragment(node.children().head())
          ? Optional.of(node.mapChildren(rows -> fragment(rows, limit, true, false)))
          : Optional.empty();
    } catch (Unsupported unsupported) {
      Fallbacks.record(node, unsupported.getMessage());
      return Optional.empty();
    }
  }

  private SparkPlan fragment(
      SparkPlan top, UnaryOperator<SparkPlan> onTop, boolean keepsOrder, boolean avoidsBatches) {
    List<SparkPlan> inputs = new ArrayList<>();
    NarrowsFragmentExec.Work work =
        new NarrowsFragmentExec.Work(
            onTop.apply(cut(top, inputs)),
            keepsOrder,
            avoidsBatches,
            rules.switches(),
            settings.batchSize(),
            settings.rerun(),
            settings.verify());
    return NarrowsFragmentExec.of(
        work, () -> inputs.stream().map(input -> convert(input, true)).toList());
  }

  private SparkPlan cut(SparkPlan node, List<SparkPlan> inputs) {
    if (isInFragment(node)) {
      return node.mapChildren(child -> cut(child, inputs));
    }
    inputs.add(node);
    return InputLeaf.like(node);
  }

  private boolean isInFragment(SparkPlan node) {
    return !(node instanceof Exchange) && rules.takes(node);
  }

  /** Keeps in Spark all that shares a task with this operator. */
  private SparkPlan keepingScans(SparkPlan node) {
    if (rules.usesStages() && rules.concerns(node)) {
      Fallbacks.record(node, Placement.FILE_NAMES);
    }
    return node.mapChildren(
        child -> child instanceof Exchange ? convert(child, true) : keepingScans(child));
  }

  /**
   * Without adaptive execution, the broadcast that prunes partitions has been planned already.
   * Spark shares it with the join only if the two are alike.
   */
  private Expression sharingBroadcast(ExecSubqueryExpression subquery) {
    if (!(subquery.plan() instanceof SubqueryBroadcastExec keys)
        || !(keys.child() instanceof BroadcastExchangeExec broadcast)
        || !rules.takes(broadcast)) {
      return subquery;
    }
    SparkPlan rows = InputBatches.unwrapped(broadcast.child());
    SparkPlan below =
        rows instanceof ColumnarToRowExec toRows ? InputBatches.unwrapped(toRows.child()) : rows;
    SparkPlan child =
        below instanceof NarrowsFragmentExec fragment
            ? fragment.withoutBatches()
            : broadcast.child();
    return subquery.withNewPlan(
        (BaseSubqueryExec)
            keys.mapChildren(sparks -> NarrowsBroadcastExec.replacing(broadcast, child)));
  }
}
