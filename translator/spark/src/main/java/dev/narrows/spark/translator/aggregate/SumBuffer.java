package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/**
 * The sum so far, which is NULL if there were no values. But a sum of decimals, or a try_sum of
 * integers or intervals, is NULL once it has overflowed. It starts at zero instead, and a second
 * slot says whether it is still empty.
 */
final class SumBuffer implements Buffer<Sum> {
  @Override
  public List<Term> fill(Sum sum, AggregateCall call) {
    if (sum.child() instanceof UnscaledValue digits) {
      return List.of(DecimalSums.ofDigits(call.argument(digits.child()), call));
    }
    Term value = call.argument(sum.child());
    ExactSums exact = SumFunctions.exact(sum, call);
    Term total = SumFunctions.total(value, sum.dataType(), exact);
    if (!hasFlag(sum)) {
      return List.of(total);
    }
    Scope scope = call.scope();
    return mayOverflow(sum) && !exact.is(EvalMode.ANSI())
        ? flagged(total, scope.test("equal", call.count(value), Literals.of(0L)))
        : flaggedIfNull(total, scope);
  }

  @Override
  public List<Term> merge(Sum sum, List<Term> slots, AggregateCall call) {
    Term total = finish(sum, slots, call);
    if (!hasFlag(sum)) {
      return List.of(total);
    }
    Scope scope = call.scope();
    return mayOverflow(sum)
        ? flagged(total, scope.not(call.any(scope.not(slots.get(1)))))
        : flaggedIfNull(total, scope);
  }

  @Override
  public Term finish(Sum sum, List<Term> slots, AggregateCall call) {
    Term part = slots.get(0);
    DataType type = sum.dataType();
    if (!hasFlag(sum)) {
      return SumFunctions.total(part, type, SumFunctions.exact(sum, call));
    }
    Scope scope = call.scope();
    AggregateCall filled = call.where(scope.not(slots.get(1)));
    if (!mayOverflow(sum)) {
      return filled.measure(Extension.ARITHMETIC_DECIMAL, "sum", type, part);
    }
    ExactSums exact = SumFunctions.exact(sum, filled);
    Term total = SumFunctions.total(part, type, exact);
    Term overflowed = call.any(scope.test("is_null", part));
    return exact.is(EvalMode.ANSI())
        ? call.unless(overflowed, total)
        : call.nullWhere(overflowed, total);
  }

  static Term zero(DataType type) {
    if (type instanceof DecimalType) {
      return Literals.of(Decimal.apply(0), type);
    }
    if (type instanceof DoubleType) {
      return Literals.of(0d);
    }
    return type instanceof YearMonthIntervalType ? Literals.of(0, type) : Literals.of(0L, type);
  }

  private static List<Term> flagged(Term total, Term isEmpty) {
    return List.of(Terms.choose(isEmpty, zero(total.type()), total), isEmpty);
  }

  private static List<Term> flaggedIfNull(Term total, Scope scope) {
    return List.of(scope.coalesce(total, zero(total.type())), scope.test("is_null", total));
  }

  private static boolean hasFlag(Sum sum) {
    return sum.aggBufferAttributes().size() == 2;
  }

  /** Of a sum that has the flag. */
  private static boolean mayOverflow(Sum sum) {
    DataType type = sum.child().dataType();
    return !(type instanceof DecimalType) || ExactSums.isWide(type);
  }
}
