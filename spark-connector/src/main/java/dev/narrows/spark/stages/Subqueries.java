package dev.narrows.spark.stages;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.ExecSubqueryExpression;
import org.apache.spark.sql.execution.SparkPlan;

/** The subqueries in the expressions of physical operators. */
public final class Subqueries {
  private Subqueries() {}

  static List<Expression> in(SparkPlan operators) {
    List<Expression> found = new ArrayList<>();
    replace(
        operators,
        subquery -> {
          found.add(subquery);
          return subquery;
        });
    return found;
  }

  /** Those of the operator and of all below it, always in the same order. */
  public static SparkPlan replace(
      SparkPlan operator, Function<ExecSubqueryExpression, Expression> replacement) {
    if (!operator.containsPattern(TreePattern.PLAN_EXPRESSION())) {
      return operator;
    }
    SparkPlan below = operator.mapChildren(child -> replace(child, replacement));
    return below.mapExpressions(expression -> replace(expression, replacement));
  }

  private static Expression replace(
      Expression expression, Function<ExecSubqueryExpression, Expression> replacement) {
    return expression instanceof ExecSubqueryExpression subquery
        ? replacement.apply(subquery)
        : expression.mapChildren(child -> replace(child, replacement));
  }
}
