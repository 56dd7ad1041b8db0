package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.function.Mode;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;

/**
 * The sum so far, which starts at zero and is NULL once it has overflowed, and the count. Whether
 * Spark notices that a sum of decimals overflows depends on its plan, so here that always fails.
 */
final class AverageBuffer implements Buffer<Average> {
  private static final DataType DOUBLE = DataTypes.DoubleType;
  private static final int LONG_DIGITS = 19;

  @Override
  public List<Term> fill(Average average, AggregateCall call) {
    if (average.child() instanceof UnscaledValue digits) {
      Term decimals = call.argument(digits.child());
      Term sum = Terms.cast(DecimalSums.ofDigits(decimals, call), DOUBLE);
      return List.of(orZero(sum, call), call.count(decimals));
    }
    Term value = call.argument(average.child());
    Term count = call.count(value);
    return List.of(total(average, value, count, call), count);
  }

  @Override
  public List<Term> merge(Average average, List<Term> slots, AggregateCall call) {
    Term part = slots.get(0);
    Term count = SumFunctions.ofCounts(slots.get(1), call);
    Term sum = total(average, part, count, call);
    DataType type = average.child().dataType();
    if (ExactSums.isWide(type) || type instanceof AnsiIntervalType) {
      Term overflowed = call.any(call.scope().test("is_null", part));
      sum = call.nullWhere(overflowed, sum);
    }
    return List.of(sum, count);
  }

  @Override
  public Term finish(Average average, List<Term> slots, AggregateCall call) {
    List<Term> merged = merge(average, slots, call);
    if (!(average.dataType() instanceof DecimalType type)) {
      return Buffer.evaluate(average, merged, call);
    }
    Scope scope = call.scope();
    Term sum = merged.get(0);
    Term count = merged.get(1);
    Mode mode = Mode.of(average.evalMode());
    Term quotient =
        mode.onError(scope.call(Extension.ARITHMETIC_DECIMAL, "divide"))
            .of(sum, Terms.cast(count, DataTypes.createDecimalType(LONG_DIGITS, 0)))
            .returning(type);
    if (mode == Mode.ANSI && ExactSums.isWide(average.child().dataType())) {
      quotient = call.unless(scope.test("is_null", sum), quotient);
    }
    return call.nullWhere(isZero(count, call), quotient);
  }

  private static Term total(Average average, Term value, Term count, AggregateCall call) {
    DataType type = average.sumDataType();
    if (type instanceof DecimalType) {
      return orZero(call.measure(Extension.ARITHMETIC_DECIMAL, "sum", type, value), call);
    }
    if (type instanceof AnsiIntervalType) {
      Term sum = new ExactSums(call, average.evalMode()).ofIntervals(value).as(type);
      return Terms.choose(isZero(count, call), SumBuffer.zero(type), sum);
    }
    // Spark sums doubles. Up to 2^53 that is an exact sum, which is the faster.
    if (value.type() instanceof IntegralType && !(value.type() instanceof LongType)) {
      return Terms.cast(
          call.measure(Extension.ARITHMETIC, "sum0", DataTypes.LongType, value), DOUBLE);
    }
    return orZero(SumFunctions.ofDoubles(Terms.cast(value, DOUBLE), call), call);
  }

  private static Term orZero(Term sum, AggregateCall call) {
    return call.scope().coalesce(sum, SumBuffer.zero(sum.type()));
  }

  private static Term isZero(Term count, AggregateCall call) {
    return call.scope().test("equal", count, Literals.of(0L));
  }
}
