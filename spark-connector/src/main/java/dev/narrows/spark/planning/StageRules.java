package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.MapOutputs;
import dev.narrows.spark.server.RemoteSettings;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.stages.InputLeaf;
import dev.narrows.spark.stages.NarrowsBroadcastExec;
import dev.narrows.spark.stages.NarrowsShuffleExec;
import dev.narrows.spark.stages.Routes;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.fragment.FragmentTranslator;
import dev.narrows.spark.translator.fragment.PhysicalSteps;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import org.apache.spark.sql.execution.joins.ShuffledJoin;
import org.apache.spark.sql.execution.window.WindowExec;

/** Which physical operators stages mode takes, and the reasons for the others. */
final class StageRules {
  private final Settings settings;
  private final Switches switches;
  private final SparkContext context;
  private final Reach reach;
  private final IdentityHashMap<SparkPlan, Optional<String>> refusals = new IdentityHashMap<>();

  /** How much is taken. */
  enum Reach {
    /** Scans with their filters and projections, unless they wait for a subquery. */
    STATIC_SCANS,
    SCANS,
    ALL
  }

  StageRules(Settings settings, SparkContext context, Reach reach) {
    this.settings = settings;
    this.switches = settings.switches();
    this.context = context;
    this.reach = reach;
  }

  Switches switches() {
    return switches;
  }

  boolean usesStages() {
    return reach == Reach.ALL;
  }

  /**
   * Refuses the joins that Spark stops once a limit is met, and whose order we could only restore
   * from all their rows.
   */
  void keepStreamingJoins(SparkPlan node) {
    if (node instanceof LimitExec) {
      keepIfStreaming(node);
    }
    Scala.<SparkPlan>list(node.children()).forEach(this::keepStreamingJoins);
  }

  /** Says whether Spark's operator gives rows before it has read all of them. */
  private boolean keepIfStreaming(SparkPlan node) {
    if (node instanceof SortExec || node instanceof BaseAggregateExec || node instanceof Exchange) {
      return false;
    }
    boolean streams = node.children().isEmpty();
    for (int position = 0; position < node.children().size(); position++) {
      if (!PhysicalSteps.isBroadcast(node, position)) {
        streams |= keepIfStreaming(node.children().apply(position));
      }
    }
    if (streams && node instanceof BaseJoinExec && node.outputOrdering().nonEmpty()) {
      refusals.put(node, Optional.of(Placement.STREAMING_JOIN));
    }
    return streams;
  }

  /** Whether it is any business of stages mode, which then gives a reason if it leaves it. */
  boolean concerns(SparkPlan node) {
    if (Fallbacks.isOurs(node)) {
      return false;
    }
    return usesStages() ? !Plumbing.onlyServes(node) : isScanChain(node);
  }

  boolean takes(SparkPlan node) {
    return concerns(node) && refusal(node).isEmpty();
  }

  /** For an operator that it {@link #concerns}. An exchange that is taken becomes columnar. */
  Optional<String> refusal(SparkPlan node) {
    Optional<String> refusal = refusals.get(node);
    if (refusal == null) {
      try {
        require(node);
        refusal = Optional.empty();
      } catch (Unsupported unsupported) {
        refusal = Optional.of(String.valueOf(unsupported.getMessage()));
      }
      refusals.put(node, refusal);
    }
    return refusal;
  }

  private void require(SparkPlan node) {
    Unsupported.when(node.logicalLink().exists(LogicalPlan::isStreaming), "Streaming");
    if (reach == Reach.STATIC_SCANS && node.containsPattern(TreePattern.PLAN_EXPRESSION())) {
      switches.requireOperator("Subquery");
      throw new Unsupported("It waits for a subquery that Spark runs");
    }
    if (node instanceof ShuffleExchangeExec shuffle) {
      requireColumnar(shuffle);
    } else if (node instanceof BroadcastExchangeExec) {
      switches.requireOperator("Join");
      Types.schema(Scala.list(node.output()));
    } else {
      FragmentTranslator.check(node, switches);
      requireWorthwhile(node);
    }
    Servers.refusal().ifPresent(StageRules::refuse);
  }

  private void requireColumnar(ShuffleExchangeExec shuffle) {
    if (!settings.flag(Settings.SHUFFLE, true)) {
      refuse("The columnar shuffle is switched off. Set " + Settings.SHUFFLE + "=true");
    }
    if (!MapOutputs.areSparksOwnFiles(context)) {
      refuse("With I/O encryption or another shuffle manager, Spark shuffles the rows");
    }
    if (RemoteSettings.namesServer(context.conf())) {
      refuse("A shared server cannot write an executor's shuffle files");
    }
    if (!Plumbing.isSmallTable(shuffle.child())
        && (shuffle.child() instanceof Exchange || !takes(shuffle.child()))) {
      throw Unsupported.rowsFromSpark();
    }
    InputLeaf rows = InputLeaf.like(shuffle.child());
    FragmentTranslator.outline(
        Routes.withKeys(shuffle.outputPartitioning(), rows), false, switches);
  }

  /** Spark's rows are sent only to an operator that Spark would spend more on. */
  private void requireWorthwhile(SparkPlan node) {
    for (int position = 0; position < node.children().size(); position++) {
      SparkPlan child = node.children().apply(position);
      if (PhysicalSteps.isBroadcast(node, position)) {
        if (!isOurs(child)) {
          refuse("Spark broadcasts its other side");
        }
      } else if (!isOurs(child) && !Plumbing.isSmallTable(child) && !isCostly(node, child)) {
        throw Unsupported.rowsFromSpark();
      }
    }
  }

  private boolean isOurs(SparkPlan child) {
    SparkPlan source = Plumbing.exchangeBehind(child);
    return source instanceof NarrowsShuffleExec
        || source instanceof NarrowsBroadcastExec
        || takes(child);
  }

  private static boolean isCostly(SparkPlan node, SparkPlan child) {
    if (node instanceof BaseAggregateExec) {
      return Plumbing.exchangeBehind(child) instanceof Exchange;
    }
    return node instanceof SortExec
        || node instanceof WindowExec
        || node instanceof ShuffledJoin
        || node instanceof CartesianProductExec;
  }

  private static boolean isScanChain(SparkPlan node) {
    return (node instanceof ProjectExec || node instanceof FilterExec)
        ? isScanChain(node.children().head())
        : node instanceof FileSourceScanExec;
  }

  private static void refuse(String reason) {
    throw new Unsupported(reason);
  }
}
