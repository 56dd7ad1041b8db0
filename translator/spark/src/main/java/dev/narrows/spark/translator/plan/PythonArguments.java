package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Moves the arguments of Python UDFs into a projection below them, which can be offloaded. Spark
 * evaluates them for every row anyway, and a column that only they read need not become rows.
 */
public final class PythonArguments {
  private PythonArguments() {}

  /** The UDFs below this projection, over their arguments, if there are any to compute. */
  public static Optional<LogicalPlan> computedBelow(Project reader, Switches switches) {
    LogicalPlan udfs = reader.child();
    if (!(udfs instanceof BaseEvalPython)) {
      return Optional.empty();
    }
    List<NamedExpression> arguments = new ArrayList<>();
    LogicalPlan overArguments =
        udfs.mapExpressions(
            udf -> udf.mapChildren(argument -> move(argument, arguments, switches)));
    if (arguments.isEmpty()) {
      return Optional.empty();
    }

    LogicalPlan input = udfs.children().head();
    AttributeSet read = reader.references().$plus$plus(overArguments.references());
    List<NamedExpression> columns = new ArrayList<>(Scala.<Attribute>list(input.output()));
    columns.removeIf(column -> !read.contains(column));
    columns.addAll(arguments);
    return Optional.of(overArguments.mapChildren(unused -> new Project(Scala.seq(columns), input)));
  }

  private static Expression move(
      Expression argument, List<NamedExpression> moved, Switches switches) {
    if (argument instanceof Attribute
        || argument.references().isEmpty()
        || !Translatability.of(argument, switches)) {
      return argument;
    }
    NamedExpression column = Isolation.alias(argument);
    moved.add(column);
    return column.toAttribute();
  }
}
