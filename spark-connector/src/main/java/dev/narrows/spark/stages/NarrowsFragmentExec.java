package dev.narrows.spark.stages;

import dev.narrows.spark.execution.NarrowsExec;
import dev.narrows.spark.execution.NarrowsOperator;
import dev.narrows.spark.execution.OperatorMetrics;
import dev.narrows.spark.execution.PlanCall;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.fragment.FragmentTranslator;
import dev.narrows.spark.translator.plan.Operator;
import dev.narrows.spark.verify.CheckedRows;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.Seq;

/**
 * Runs adjacent operators as one plan, once for each of Spark's partitions. Its children only show
 * them, down to the operators of Spark's that feed them.
 */
public final class NarrowsFragmentExec extends NarrowsExec {
  /**
   * What is run, and how.
   *
   * @param operators Spark's, with an {@link InputLeaf} for each input
   * @param keepsOrder whether the order of the rows can show
   * @param avoidsBatches whether its parent must not get batches from Spark, as our exchanges don't
   */
  public record Work(
      SparkPlan operators,
      boolean keepsOrder,
      boolean avoidsBatches,
      Switches switches,
      int batchSize,
      boolean rerun,
      boolean verify)
      implements Serializable {}

  private final Seq<Expression> subqueries;
  private final Work work;

  /** The subqueries are a field of the node, so that Spark runs them and can share them. */
  public NarrowsFragmentExec(
      Seq<Attribute> output, Seq<SparkPlan> children, Seq<Expression> subqueries, Work work) {
    super(output, children, subqueries);
    this.subqueries = subqueries;
    this.work = work;
  }

  /** The inputs are in the order of the leaves that stand for them. */
  public static NarrowsFragmentExec of(Work work, Supplier<List<SparkPlan>> inputs) {
    SparkPlan operators = work.operators();
    Operator outline = FragmentTranslator.outline(operators, work.keepsOrder(), work.switches());
    Iterator<SparkPlan> remaining = inputs.get().iterator();
    SparkPlan shown = NarrowsOperator.of(outline, input -> remaining.next());
    NarrowsFragmentExec fragment =
        new NarrowsFragmentExec(
            operators.output(),
            Scala.seq(List.of(shown)),
            Scala.seq(Subqueries.in(operators)),
            work);
    Scala.optional(operators.logicalLink())
        .ifPresent(link -> fragment.setTagValue(SparkPlan.LOGICAL_PLAN_TAG(), link));
    return fragment;
  }

  public NarrowsFragmentExec withoutBatches() {
    Work changed =
        new Work(
            work.operators(),
            work.keepsOrder(),
            true,
            work.switches(),
            work.batchSize(),
            work.rerun(),
            work.verify());
    return new NarrowsFragmentExec(output(), children(), subqueries, changed);
  }

  /** Spark would put conversions among the operators that are shown, were any an input. */
  @Override
  public boolean supportsColumnar() {
    return !work.verify()
        && !work.avoidsBatches()
        && children().head().supportsColumnar()
        && Delivery.AsBatches.suits(types());
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return new FragmentRdd<>(tasks(), new Delivery.AsBatches(schema(), conf().columnBatchSize()));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    List<DataType> types = types();
    FragmentTasks tasks = tasks();
    RDD<InternalRow> ours = new FragmentRdd<>(tasks, new Delivery.AsRows(types));
    if (!work.verify()) {
      return ours;
    }
    TaskNews news = TaskNews.forCurrentQuery(sparkContext());
    return tasks
        .sparksRows()
        .toJavaRDD()
        .zipPartitions(
            ours.toJavaRDD(), (expected, actual) -> new CheckedRows(expected, actual, types, news))
        .rdd();
  }

  RDD<byte[]> executeEncoded() {
    return executeQuery(() -> new FragmentRdd<>(tasks(), new Delivery.AsBytes(types())));
  }

  /** The tasks of this fragment with more operators on top, once its subqueries have run. */
  FragmentTasks tasksWith(UnaryOperator<SparkPlan> onTop, boolean areCounted) {
    return executeQuery(
        () ->
            session()
                .withActive(() -> plan(onTop.apply(restored(InputLeaf::boundTo)), areCounted)));
  }

  private FragmentTasks tasks() {
    return tasksWith(UnaryOperator.identity(), true);
  }

  private FragmentTasks plan(SparkPlan operators, boolean areCounted) {
    List<OperatorMetrics> nodes = areCounted ? metricsOfPlan() : List.of();
    PlanCall call =
        newCall(
            Types.members(operators.schema()),
            work.batchSize(),
            run -> nodes.forEach(node -> node.add(run)));
    return FragmentTasks.of(operators, work, call);
  }

  /** Spark's operators, with the subqueries and inputs that its rules have since left this node. */
  private SparkPlan restored(UnaryOperator<SparkPlan> leaves) {
    Iterator<Expression> current = Scala.<Expression>list(subqueries).iterator();
    SparkPlan operators = Subqueries.replace(work.operators(), earlier -> current.next());
    return withInputs(operators, inputs().stream().map(leaves).iterator());
  }

  private static SparkPlan withInputs(SparkPlan operator, Iterator<SparkPlan> inputs) {
    return operator instanceof InputLeaf
        ? inputs.next()
        : operator.mapChildren(child -> withInputs(child, inputs));
  }

  /** It gives the rows of the operators that it replaces, and so may be reused where they may. */
  @Override
  public SparkPlan doCanonicalize() {
    return sparksOperators().canonicalized();
  }

  SparkPlan sparksOperators() {
    return restored(UnaryOperator.identity());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NarrowsFragmentExec fragment
        && work.equals(fragment.work)
        && super.equals(other);
  }

  @Override
  public int hashCode() {
    return 31 * super.hashCode() + work.hashCode();
  }

  @Override
  public Partitioning outputPartitioning() {
    return work.operators().outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return work.keepsOrder() ? work.operators().outputOrdering() : super.outputOrdering();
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
  public Seq<Object> otherCopyArgs() {
    return Scala.seq(List.of(work));
  }

  @Override
  protected NarrowsExec withChildren(Seq<SparkPlan> newChildren) {
    return new NarrowsFragmentExec(output(), newChildren, subqueries, work);
  }
}
