package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/** The values in a group's rows, each of which counts as often as its weight says. */
record RankedRows(Term value, Optional<Term> weight, AggregateCall call) implements Ranked {
  /** An interval is ranked as its units. */
  static RankedRows of(PercentileBase percentile, AggregateCall call) {
    Scope scope = call.scope();
    Term given = call.argument(percentile.child());
    Term value = given.type() instanceof NumericType ? given : Intervals.units(given, call);
    Expression frequency = percentile.frequencyExpression();
    if (frequency instanceof Literal literal
        && literal.value() instanceof Number number
        && number.longValue() == 1) {
      return new RankedRows(value, Optional.empty(), call);
    }
    Unsupported.when(call.distinct(), "A percentile with both DISTINCT and a frequency");
    Term count = Terms.cast(scope.term(frequency), DataTypes.LongType);
    Term isNegative =
        scope.and(
            List.of(scope.test("lt", count, Literals.of(0L)), scope.test("is_not_null", value)));
    Term counts = scope.test("gt", call.unless(isNegative, count), Literals.of(0L));
    return new RankedRows(value, Optional.of(count), call.where(counts).wherePresent(value));
  }

  static RankedRows of(Mode mode, AggregateCall call) {
    return new RankedRows(call.argument(mode.child()), Optional.empty(), call);
  }

  @Override
  public Term at(String choice, double fraction, boolean descending) {
    Call function =
        call.function("spark_value_at")
            .enumeration(choice)
            .enumeration(direction(descending))
            .of(value, Literals.of(fraction));
    weight.ifPresent(function::of);
    return call.measure(function, value.type());
  }

  @Override
  public Term mostFrequent(boolean descending) {
    return call.measure(
        call.function("spark_mode").enumeration(direction(descending)).of(value), value.type());
  }

  @Override
  public Term count() {
    return weight
        .map(each -> call.measure(Extension.ARITHMETIC, "sum", DataTypes.LongType, each))
        .orElseGet(() -> call.count(value));
  }

  @Override
  public Term ofKnownSign(Term result) {
    return Zeros.ofKnownSign(result, value, call);
  }

  private static String direction(boolean descending) {
    return descending ? "DESCENDING" : "ASCENDING";
  }
}
