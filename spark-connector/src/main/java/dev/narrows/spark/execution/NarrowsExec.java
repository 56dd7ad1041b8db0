package dev.narrows.spark.execution;

import dev.narrows.spark.Settings;
import dev.narrows.spark.report.SavedPlans;
import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * What a case class gives a plan node in Scala. Spark copies a node by calling its one public
 * constructor with the output, the children, the identity and the rest, in that order.
 */
public abstract class NarrowsExec extends SparkPlan {
  private final Seq<Attribute> output;
  private final Seq<SparkPlan> children;
  private final Object identity;

  /** Made on first use, since most copies of a node never run. */
  private transient @Nullable OperatorMetrics ownMetrics;

  /** Two nodes of one class give the same rows if all three are equal. */
  protected NarrowsExec(Seq<Attribute> output, Seq<SparkPlan> children, Object identity) {
    this.output = output;
    this.children = children;
    this.identity = identity;
  }

  protected abstract NarrowsExec withChildren(Seq<SparkPlan> newChildren);

  /** Those of a node that stands for a whole plan. */
  OperatorMetrics newMetrics() {
    return new OperatorMetrics(sparkContext(), null, true);
  }

  final synchronized OperatorMetrics ownMetrics() {
    if (ownMetrics == null) {
      ownMetrics = newMetrics();
    }
    return ownMetrics;
  }

  /** The metrics of a node that runs a plan, and of the operators that it shows. */
  protected final List<OperatorMetrics> metricsOfPlan() {
    return Stream.concat(Stream.of(this), ((NarrowsOperator) children.head()).operators().stream())
        .map(NarrowsExec::ownMetrics)
        .toList();
  }

  @Override
  public Map<String, SQLMetric> metrics() {
    return ownMetrics().byKey();
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public Seq<SparkPlan> children() {
    return children;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> newChildren) {
    return withChildren(newChildren);
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return List.of(output, children, identity).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NarrowsExec node
        && canEqual(node)
        && identity.equals(node.identity)
        && output.equals(node.output)
        && children.equals(node.children);
  }

  @Override
  public int hashCode() {
    return Objects.hash(identity, output, children);
  }

  /** The operators of Spark's that give rows to the plan that this node runs, in its order. */
  protected final List<SparkPlan> inputs() {
    return ((NarrowsOperator) children.head())
        .operators().stream()
            .filter(NarrowsOperator::isInput)
            .map(input -> input.children().head())
            .toList();
  }

  protected PlanCall newCall(List<DataType> types, int batchSize, PlanCall.Observer observer) {
    return new PlanCall(
        types,
        batchSize,
        SavedPlans.in(new Settings(conf()).plansFolder(), sparkContext()),
        observer);
  }

  protected List<DataType> types() {
    return Scala.<Attribute>list(output).stream().map(Attribute::dataType).toList();
  }
}
