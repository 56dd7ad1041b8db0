package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsFragmentExec;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.plan.ScanChain;
import dev.narrows.spark.translator.plan.Translatability;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.version.Since40;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StringPredicate;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Seq;

/** Offloads, partition by partition, the scans that no query of single mode has taken. */
public final class OffloadScans extends Rule<SparkPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(OffloadScans.class);

  private final SparkSession session;

  public OffloadScans(SparkSession session) {
    this.session = session;
  }

  @Override
  public SparkPlan apply(SparkPlan plan) {
    Settings settings = new Settings(session.sessionState().conf());
    try {
      Placement.requireEnabled(settings);
      boolean readsFileName =
          plan.exists(node -> node.expressions().exists(Placement::readsFileName));
      return readsFileName ? plan : offload(plan, settings, settings.switches());
    } catch (Unsupported unsupported) {
      return plan;
    } catch (Exception | LinkageError | StackOverflowError failure) {
      LOG.warn("Narrows could not translate a scan, and leaves it to Spark", failure);
      return plan;
    }
  }

  private static SparkPlan offload(SparkPlan plan, Settings settings, Switches switches) {
    Optional<FileSourceScanExec> scan = ScanChain.scanUnder(plan);
    if (scan.isEmpty()) {
      return plan.mapChildren(child -> offload(child, settings, switches));
    }
    try {
      requireStatic(scan.get(), switches);
      ScanChain chain = ScanChain.translate(plan, switches);
      Servers.refusal()
          .ifPresent(
              reason -> {
                throw new Unsupported(reason);
              });
      return NarrowsFragmentExec.of(chain, plan, settings);
    } catch (Unsupported unsupported) {
      Fallbacks.record(plan, unsupported.getMessage());
      SparkPlan split = plan instanceof FilterExec filter ? split(filter, switches) : plan;
      boolean losesSkipping =
          split instanceof FilterExec filter
              && filter.child() instanceof FileSourceScanExec files
              && hasRealFilter(files.dataFilters());
      return losesSkipping ? plan : split.mapChildren(child -> offload(child, settings, switches));
    }
  }

  private static void requireStatic(FileSourceScanExec scan, Switches switches) {
    Unsupported.when(Since40.isStreaming(scan), "Streaming");
    if (scan.containsPattern(TreePattern.PLAN_EXPRESSION())) {
      switches.requireOperator("Subquery");
      throw new Unsupported("It waits for a subquery that Spark runs");
    }
  }

  /**
   * Puts the conjuncts that can be offloaded in a filter of their own, below the others. One that
   * may fail does not pass another, which may be its guard.
   */
  private static SparkPlan split(FilterExec filter, Switches switches) {
    List<Expression> first = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : Conjuncts.of(filter.condition())) {
      boolean mayLead =
          rest.isEmpty()
              || (isPlain(conjunct) && rest.stream().allMatch(Expression::deterministic));
      (mayLead && Translatability.of(conjunct, switches) ? first : rest).add(conjunct);
    }
    if (first.isEmpty() || rest.isEmpty()) {
      return filter;
    }
    SparkPlan split =
        new FilterExec(Conjuncts.all(rest), new FilterExec(Conjuncts.all(first), filter.child()));
    split.copyTagsFrom(filter);
    return split;
  }

  /** Whether Spark's scan would skip row groups by these, which a bare scan of ours would read. */
  private static boolean hasRealFilter(Seq<Expression> dataFilters) {
    return dataFilters.exists(filter -> isPlain(filter) && !(filter instanceof IsNotNull));
  }

  private static boolean isPlain(Expression expression) {
    boolean cannotFail =
        expression instanceof Attribute
            || expression instanceof Literal
            || expression instanceof GetStructField
            || expression instanceof BinaryComparison
            || expression instanceof StringPredicate
            || expression instanceof In
            || expression instanceof InSet
            || expression instanceof IsNull
            || expression instanceof IsNotNull
            || expression instanceof Not
            || expression instanceof And
            || expression instanceof Or;
    return cannotFail && expression.children().forall(OffloadScans::isPlain);
  }
}
