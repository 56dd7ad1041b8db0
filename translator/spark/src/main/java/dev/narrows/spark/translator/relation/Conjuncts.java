package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.LogicOperands;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** The terms of a condition that must all be true. */
public final class Conjuncts {
  private Conjuncts() {}

  public static List<Expression> of(Expression condition) {
    return LogicOperands.of(condition, And.class);
  }

  public static Expression all(List<Expression> conjuncts) {
    return conjuncts.stream().reduce(And::new).orElse(Literal.TrueLiteral());
  }
}
