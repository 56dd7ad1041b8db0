package dev.narrows.spark.translator.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Flattens a chain of ANDs or of ORs, which may be too deep for a plan. */
public final class LogicOperands {
  private LogicOperands() {}

  public static List<Expression> of(Expression chain, Class<? extends BinaryOperator> junction) {
    List<Expression> operands = new ArrayList<>();
    Deque<Expression> pending = new ArrayDeque<>(List.of(chain));
    while (!pending.isEmpty()) {
      Expression next = pending.pop();
      if (junction.isInstance(next)) {
        pending.push(junction.cast(next).right());
        pending.push(junction.cast(next).left());
      } else {
        operands.add(next);
      }
    }
    return operands;
  }
}
