package dev.narrows.spark.translator.fragment;

import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * One of a fragment's operators, with a number of its own even if Spark uses one object twice.
 * Children are numbered first, so operators that are added on top change no number.
 */
public record Piece(int id, SparkPlan operator, List<Piece> children) {
  public static Piece of(SparkPlan operators) {
    return of(operators, new AtomicInteger());
  }

  private static Piece of(SparkPlan operator, AtomicInteger ids) {
    List<Piece> children =
        Scala.<SparkPlan>list(operator.children()).stream().map(child -> of(child, ids)).toList();
    return new Piece(ids.getAndIncrement(), operator, children);
  }

  /** Whether this or any piece below it has such a number. */
  boolean holds(IntPredicate isWanted) {
    return isWanted.test(id) || children.stream().anyMatch(child -> child.holds(isWanted));
  }
}
