package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Tells whether an expression could be offloaded, apart from any plan. */
public final class Translatability {
  private Translatability() {}

  public static boolean of(Expression expression, Switches switches) {
    PlanBuilder builder =
        new PlanBuilder(
            switches,
            subquery -> {
              throw Unsupported.of("A subquery");
            });
    try {
      builder.scope().over(Scala.list(expression.references().toSeq())).term(expression);
      return true;
    } catch (Unsupported unsupported) {
      return false;
    }
  }
}
