package dev.narrows.spark.translator.expression;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import scala.Option;

/** Makes new columns in Catalyst. */
public final class Aliases {
  private Aliases() {}

  public static NamedExpression of(Expression value) {
    return new Alias(
        value,
        "narrows",
        NamedExpression.newExprId(),
        Scala.seq(List.of()),
        Option.empty(),
        Scala.seq(List.of()));
  }
}
