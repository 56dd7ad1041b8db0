package dev.narrows.spark.translator.plan;

import io.substrait.proto.Rel;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's operators, translated with all that is below it.
 *
 * @param children its inputs, and then its subqueries
 * @param input the plan that Spark runs, if this operator stands for rows from Spark
 */
public record Operator(
    Label label,
    List<Attribute> output,
    Rel rel,
    List<Operator> children,
    @Nullable LogicalPlan input) {
  /** The name of an operator that stands for rows from Spark. */
  public static final String INPUT = "Input";

  /**
   * How an operator is shown.
   *
   * @param id what the plan calls the operator; for an input, its number among the inputs is apart
   */
  public record Label(int id, String name, String details) implements Serializable {}

  /** The operators that stand for rows from Spark, in the order of the plan's inputs. */
  public List<Operator> inputs() {
    return input != null
        ? List.of(this)
        : children.stream().flatMap(child -> child.inputs().stream()).toList();
  }
}
