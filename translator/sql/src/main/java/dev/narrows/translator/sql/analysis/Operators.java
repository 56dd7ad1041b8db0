package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Arithmetic;
import dev.narrows.translator.sql.function.Casts;
import dev.narrows.translator.sql.function.Coercion;
import dev.narrows.translator.sql.function.Logic;
import dev.narrows.translator.sql.function.NestedValues;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Arithmetic, concatenation, CASE and casts. */
final class Operators implements CallForms {
  private final ExpressionAnalyzer expressions;

  Operators(ExpressionAnalyzer expressions) {
    this.expressions = expressions;
  }

  @Override
  public @Nullable RexNode analyze(SqlCall call) {
    return switch (call.getKind()) {
      case PLUS -> arithmetic(Arithmetic.ADD, call);
      case MINUS -> arithmetic(Arithmetic.SUBTRACT, call);
      case TIMES -> arithmetic(Arithmetic.MULTIPLY, call);
      case DIVIDE -> divide(call);
      case MOD -> arithmetic(Arithmetic.MODULUS, call);
      case MINUS_PREFIX -> Arithmetic.negate(expressions.operand(call, 0));
      case PLUS_PREFIX -> Arithmetic.identity(expressions.operand(call, 0));
      case CASE -> choice((SqlCase) call);
      case CAST -> TypeNames.cast(expressions.operand(call, 0), call.operand(1));
      case SAFE_CAST -> TypeNames.tryCast(expressions.operand(call, 0), call.operand(1));
      default -> null;
    };
  }

  private RexNode arithmetic(Arithmetic operator, SqlCall call) {
    return operator.apply(expressions.operand(call, 0), expressions.operand(call, 1));
  }

  private RexNode divide(SqlCall call) {
    RexNode dividend = expressions.operand(call, 0);
    RexNode divisor = expressions.operand(call, 1);
    boolean keepsFraction =
        (Family.of(dividend) == Family.INTEGER || Coercion.isUntyped(dividend))
            && (Types.isWholeNumeric(dividend.getType())
                || Types.isWholeNumeric(divisor.getType()));
    return Arithmetic.DIVIDE.apply(
        keepsFraction ? Casts.toAnyDecimal(dividend) : dividend, divisor);
  }

  private RexNode choice(SqlCase choice) {
    List<RexNode> conditions = expressions.analyzeAll(choice.getWhenOperands());
    List<RexNode> results = expressions.analyzeAll(choice.getThenOperands());
    results.add(expressions.analyze(Objects.requireNonNull(choice.getElseOperand())));
    if (Randomness.occursInOperandOf(choice)) {
      return drawnOnce(choice, results);
    }
    return Logic.choose(conditions, results);
  }

  private RexNode drawnOnce(SqlCase choice, List<RexNode> results) {
    if (!results.stream().allMatch(result -> Expressions.operandsOf(result).isEmpty())) {
      throw Fault.unsupported(
          "a random value as the operand of CASE with computed results",
          "draw the value in a subquery");
    }
    List<SqlCall> tests = choice.getWhenOperands().stream().map(SqlCall.class::cast).toList();
    List<RexNode> options = tests.stream().map(test -> expressions.operand(test, 1)).toList();
    RexNode position = Logic.positionAmong(expressions.operand(tests.getFirst(), 0), options);
    return Fields.subscript(NestedValues.list(results), position);
  }
}
