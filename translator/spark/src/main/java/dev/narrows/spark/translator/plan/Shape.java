package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * How Spark would run an operator and all below it, which decides whether it may be offloaded, and
 * whether that pays.
 *
 * @param shuffles whether Spark would move rows between partitions
 * @param passesInput whether rows from Spark arrive here without Spark having had to shuffle them,
 *     so that nothing has yet repaid the cost of sending them
 * @param mostPartitions the number to which the user has cut the partitions
 * @param partitionedBy the keys, or none, of a repartitioning that would show in the result
 * @param awaitsJoin whether a runtime filter of Spark's was dropped, whose join has not come yet
 */
public record Shape(
    boolean shuffles,
    boolean passesInput,
    int mostPartitions,
    Optional<List<Expression>> partitionedBy,
    boolean awaitsJoin) {
  static final Shape SOURCE = new Shape(false, false, Integer.MAX_VALUE, Optional.empty(), false);
  static final Shape INPUT = new Shape(false, true, Integer.MAX_VALUE, Optional.empty(), false);

  /** The shape of an operator that keeps its inputs' partitions. */
  static Shape of(List<Shape> inputs) {
    return new Shape(
        inputs.stream().anyMatch(Shape::shuffles),
        inputs.stream().anyMatch(Shape::passesInput),
        inputs.size() == 1 ? inputs.get(0).mostPartitions : Integer.MAX_VALUE,
        inputs.stream().flatMap(input -> input.partitionedBy.stream()).findFirst(),
        inputs.stream().anyMatch(Shape::awaitsJoin));
  }

  Shape awaitingJoin() {
    return new Shape(shuffles, passesInput, mostPartitions, partitionedBy, true);
  }

  /**
   * After an operator that wants equal keys together. Spark keeps partitions that serve for that.
   */
  Shape groupedBy(List<? extends Expression> keys, LogicalPlan input) {
    AttributeSet columns = AttributeSet.apply(Scala.<Expression>seq(keys));
    Optional<List<Expression>> kept =
        partitionedBy.filter(
            partitioning -> {
              AttributeSet read = AttributeSet.apply(Scala.seq(partitioning));
              boolean mayBeRenamed = !read.subsetOf(input.outputSet());
              return !keys.isEmpty()
                  && !partitioning.isEmpty()
                  && (mayBeRenamed || read.subsetOf(columns));
            });
    return new Shape(true, false, mostPartitions == 1 ? 1 : Integer.MAX_VALUE, kept, awaitsJoin);
  }

  /** After a limit or a total, for which Spark moves few rows, into one partition. */
  Shape gathered() {
    return new Shape(true, passesInput, 1, Optional.empty(), awaitsJoin);
  }

  Shape cutTo(int partitions) {
    return new Shape(
        shuffles,
        passesInput,
        Math.min(mostPartitions, partitions),
        partitions == 1 ? Optional.empty() : partitionedBy,
        awaitsJoin);
  }

  Shape repartitioned(List<Expression> keys) {
    return new Shape(true, passesInput, Integer.MAX_VALUE, Optional.of(keys), awaitsJoin);
  }

  /**
   * Spark streams one side past another that it can broadcast, and keeps that side's partitions.
   */
  static Shape joined(Shape left, boolean leftIsSmall, Shape right, boolean rightIsSmall) {
    Shape streamed = leftIsSmall && !rightIsSmall ? right : left;
    boolean broadcasts = leftIsSmall || rightIsSmall;
    return new Shape(
        true,
        broadcasts && streamed.passesInput,
        streamed.mostPartitions,
        of(List.of(left, right)).partitionedBy,
        false);
  }
}
