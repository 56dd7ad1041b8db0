package dev.narrows.spark.stages;

import dev.narrows.spark.execution.NarrowsExec;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.fragment.FragmentInput;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Stands among a fragment's own operators for one of its inputs. The real one is a child of the
 * fragment, where Spark's rules can reach it, and is bound only when the fragment runs.
 */
public final class InputLeaf extends NarrowsExec implements FragmentInput {
  /** What the operators above may ask of their child. */
  public record Traits(Partitioning partitioning, Seq<SortOrder> ordering)
      implements Serializable {}

  private final Traits traits;
  private transient @Nullable SparkPlan input;
  private transient @Nullable RDD<InternalRow> rows;

  public InputLeaf(Seq<Attribute> output, Seq<SparkPlan> children, Traits traits) {
    super(output, children, traits);
    this.traits = traits;
  }

  public static InputLeaf like(SparkPlan input) {
    return new InputLeaf(
        input.output(),
        Scala.seq(List.of()),
        new Traits(input.outputPartitioning(), input.outputOrdering()));
  }

  static InputLeaf boundTo(SparkPlan input) {
    InputLeaf leaf = like(input);
    leaf.input = input;
    return leaf;
  }

  SparkPlan input() {
    return Objects.requireNonNull(input, "The fragment is not running");
  }

  /** Always the same, so that the fragment and Spark's operators read the same partitions. */
  @Override
  public RDD<InternalRow> doExecute() {
    if (rows == null) {
      rows = input().execute();
    }
    return rows;
  }

  @Override
  public <T> Broadcast<T> doExecuteBroadcast() {
    return input().executeBroadcast();
  }

  @Override
  public Partitioning outputPartitioning() {
    return traits.partitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return traits.ordering();
  }

  /** Spark keeps a child that equals its replacement, and would so lose the binding. */
  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  protected NarrowsExec withChildren(Seq<SparkPlan> none) {
    return this;
  }
}
