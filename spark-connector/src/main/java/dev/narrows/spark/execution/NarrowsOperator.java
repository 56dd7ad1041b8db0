package dev.narrows.spark.execution;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** Shows one operator of an offloaded plan. It never runs: the node above its tree does. */
public final class NarrowsOperator extends NarrowsExec {
  private static final String SCAN = "Scan";

  private final Operator.Label label;

  public NarrowsOperator(
      Seq<Attribute> output, Seq<SparkPlan> children, String name, Operator.Label label) {
    super(output, children, name);
    this.label = label;
  }

  /** The function gives the plan of Spark's behind each input, in their order. */
  public static NarrowsOperator of(Operator operator, Function<Operator, SparkPlan> planner) {
    List<SparkPlan> children =
        operator.label().name().equals(Operator.INPUT)
            ? List.of(planner.apply(operator))
            : operator.children().stream().<SparkPlan>map(child -> of(child, planner)).toList();
    return new NarrowsOperator(
        Scala.seq(operator.output()),
        Scala.seq(children),
        operator.label().name(),
        operator.label());
  }

  /** This operator and those of the same plan below it, with the inputs in the plan's order. */
  List<NarrowsOperator> operators() {
    List<NarrowsOperator> operators = new ArrayList<>(List.of(this));
    if (!isInput()) {
      Scala.<SparkPlan>list(children())
          .forEach(child -> operators.addAll(((NarrowsOperator) child).operators()));
    }
    return operators;
  }

  /** Whether its one child is Spark's, and gives rows to the plan. */
  public boolean isInput() {
    return label.name().equals(Operator.INPUT);
  }

  Operator.Label label() {
    return label;
  }

  @Override
  OperatorMetrics newMetrics() {
    return new OperatorMetrics(
        sparkContext(), Integer.toString(label.id()), label.name().equals(SCAN));
  }

  /**
   * Claiming both forms keeps Spark from putting a conversion under a fragment that gives batches.
   * An input must be given rows.
   */
  @Override
  public boolean supportsColumnar() {
    return !isInput() && children().forall(SparkPlan::supportsColumnar);
  }

  @Override
  public boolean supportsRowBased() {
    return true;
  }

  @Override
  public String nodeName() {
    return "Narrows" + label.name();
  }

  @Override
  public String argString(int maxFields) {
    return label.details();
  }

  @Override
  public Seq<Object> otherCopyArgs() {
    return Scala.seq(List.of(label));
  }

  @Override
  protected NarrowsExec withChildren(Seq<SparkPlan> newChildren) {
    return new NarrowsOperator(output(), newChildren, label.name(), label);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    throw new IllegalStateException(nodeName() + " is run by the node above its tree");
  }
}
