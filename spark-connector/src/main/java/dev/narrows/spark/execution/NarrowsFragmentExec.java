package dev.narrows.spark.execution;

import dev.narrows.spark.Settings;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.plan.ScanChain;
import dev.narrows.spark.verify.CheckedRows;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ApplyColumnarRulesAndInsertTransitions;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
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
  public boolean supportsColumnar() {
    return !work.verify() && Delivery.AsBatches.suits(types());
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return run(sparksRows(), new Delivery.AsBatches(schema(), conf().columnBatchSize()));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    List<DataType> types = types();
    RDD<InternalRow> sparks = sparksRows();
    RDD<InternalRow> ours = run(sparks, new Delivery.AsRows(types));
    if (!work.verify()) {
      return ours;
    }
    TaskNews news = TaskNews.forCurrentQuery(sparkContext());
    return sparks
        .toJavaRDD()
        .zipPartitions(
            ours.toJavaRDD(), (expected, actual) -> new CheckedRows(expected, actual, types, news))
        .rdd();
  }

  private <T> RDD<T> run(RDD<InternalRow> sparks, Delivery<T> delivery) {
    List<OperatorMetrics> nodes = metricsOfPlan();
    return new FragmentRdd<>(
        sparks,
        work.chain(),
        newCall(work.batchSize(), run -> nodes.forEach(node -> node.add(run))),
        delivery,
        work.rerun() && !work.verify());
  }

  /** Generating code here would make every query pay for the few that fall back. */
  private RDD<InternalRow> sparksRows() {
    return new ApplyColumnarRulesAndInsertTransitions(Scala.seq(List.of()), false)
        .apply(work.original())
        .execute();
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
