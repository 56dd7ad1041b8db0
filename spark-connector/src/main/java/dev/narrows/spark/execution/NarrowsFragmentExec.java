package dev.narrows.spark.execution;

import dev.narrows.spark.Settings;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.plan.ScanChain;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ApplyColumnarRulesAndInsertTransitions;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** Runs a scan, with its filters and projections, once for each of Spark's own partitions. */
public final class NarrowsFragmentExec extends NarrowsExec {
  /** The fragment, and the operators of Spark's that it replaces. Those alone decide the rows. */
  public record Work(
      ScanChain chain, SparkPlan original, int batchSize, boolean rerun, boolean verify)
      implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Work work && original.sameResult(work.original);
    }

    @Override
    public int hashCode() {
      return original.semanticHash();
    }
  }

  private final Work work;

  public NarrowsFragmentExec(Seq<Attribute> output, Seq<SparkPlan> children, Work work) {
    super(output, children, work);
    this.work = work;
  }

  public static NarrowsFragmentExec of(ScanChain chain, SparkPlan original, Settings settings) {
    SparkPlan shown =
        NarrowsOperator.of(
            chain.root(),
            input -> {
              throw new IllegalStateException("A scan has no inputs");
            });
    NarrowsFragmentExec fragment =
        new NarrowsFragmentExec(
            original.output(),
            Scala.seq(List.of(shown)),
            new Work(chain, original, settings.batchSize(), settings.rerun(), settings.verify()));
    Scala.optional(original.logicalLink()).ifPresent(fragment::setLogicalLink);
    return fragment;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    SparkPlan withTransitions =
        new ApplyColumnarRulesAndInsertTransitions(Scala.seq(List.of()), false)
            .apply(work.original());
    List<OperatorMetrics> nodes = metricsOfPlan();
    // Generating code here would make every query pay for the few that fall back.
    return new FragmentRdd(
        withTransitions.execute(),
        work.chain(),
        newCall(work.batchSize(), run -> nodes.forEach(node -> node.add(run))),
        work.rerun(),
        work.verify());
  }

  @Override
  public Partitioning outputPartitioning() {
    return work.original().outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return work.original().outputOrdering();
  }

  @Override
  public String nodeName() {
    return "NarrowsFragment";
  }

  @Override
  public String argString(int maxFields) {
    return "mode=stages";
  }

  @Override
  NarrowsExec withChildren(Seq<SparkPlan> newChildren) {
    return new NarrowsFragmentExec(output(), newChildren, work);
  }
}
