package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import scala.Enumeration;

/**
 * Sums of integers, decimals and intervals, and what Spark gives when they overflow. The engine
 * judges a sum by its total, and Spark each step. In a grouping their order is that of Spark's
 * plan, so there the plain sums, which must be fast, do not look for a step that may overflow.
 */
record ExactSums(AggregateCall call, Enumeration.Value mode) {
  private static final DataType WIDE = DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), 0);

  /** Decimals of so many digits need ten billion rows to overflow a sum. */
  private static final int SAFE_DIGITS = 28;

  /** The sum of integers, in a type that holds any. */
  static Term wide(Term value, AggregateCall call) {
    return call.measure(Extension.ARITHMETIC, "sum", WIDE, value);
  }

  Term ofIntegers(Term value) {
    DataType type = DataTypes.LongType;
    Call sum = call.scope().call(Extension.ARITHMETIC, "sum").of(value);
    if (!(value.type() instanceof LongType) || (is(EvalMode.ANSI()) && !isWindow())) {
      return call.measure(sum, type);
    }
    return is(EvalMode.LEGACY())
        ? call.measure(sum.option("overflow", "SILENT"), type)
        : checked(value, type);
  }

  /** An interval overflows with ANSI off too. */
  Term ofIntervals(Term value) {
    Term units = Intervals.units(value, call);
    return Intervals.of(checked(units, Intervals.unitType(value.type())), value.type(), call);
  }

  Term averageOfIntervals(Term value) {
    Term units = Intervals.units(value, call);
    Term sum = checked(units, Intervals.unitType(value.type()));
    Term average = call.measure(Extension.ARITHMETIC, "avg", WIDE, units);
    return call.nullWhere(
        call.scope().test("is_null", sum), Intervals.of(average, value.type(), call));
  }

  Term ofDecimals(String name, Term value, DataType type) {
    Call function = call.scope().call(Extension.ARITHMETIC_DECIMAL, name).of(value);
    // With DISTINCT the engine can only fail, and Spark then gives the NULL.
    boolean givesNull = mayOverflow(value) && !is(EvalMode.ANSI()) && !call.distinct();
    return call.measure(givesNull ? function.option("overflow", "NULL") : function, type);
  }

  /** Whether Spark notices that the sum overflows, if the average does not, depends on its plan. */
  Term averageOfDecimals(Term value, DataType sumType, DataType type) {
    Term average = ofDecimals("avg", value, type);
    if (!mayOverflow(value)) {
      return average;
    }
    Scope scope = call.scope();
    Term lacksSum = scope.test("is_null", ofDecimals("sum", value, sumType));
    return call.unless(scope.and(List.of(lacksSum, scope.test("is_not_null", average))), average);
  }

  /** A step may overflow on the way to a total that fits. */
  private Term checked(Term value, DataType type) {
    Term total = wide(value, call);
    Term result = is(EvalMode.TRY()) ? Terms.castOrNull(total, type) : Terms.cast(total, type);
    Scope scope = call.scope();
    Term gains = wide(value, call.where(scope.test("gt", value, Literals.of(0L))));
    Term losses =
        scope.call(Extension.ARITHMETIC_DECIMAL, "subtract").of(total, gains).returning(WIDE);
    Term mayOverflow = scope.or(List.of(exceeds(gains, type), exceeds(losses, type)));
    return call.unless(scope.and(List.of(mayOverflow, scope.test("is_not_null", result))), result);
  }

  private Term exceeds(Term total, DataType type) {
    Term greatest = Literals.of(type instanceof LongType ? Long.MAX_VALUE : Integer.MAX_VALUE);
    Term least = Literals.of(type instanceof LongType ? Long.MIN_VALUE : Integer.MIN_VALUE);
    Scope scope = call.scope();
    return scope.or(List.of(scope.test("gt", total, greatest), scope.test("lt", total, least)));
  }

  private static boolean mayOverflow(Term decimal) {
    return isWide(decimal.type());
  }

  /** Whether it is a decimal with so many digits that a sum has little room above them. */
  static boolean isWide(DataType type) {
    return type instanceof DecimalType decimal && decimal.precision() > SAFE_DIGITS;
  }

  boolean is(Enumeration.Value other) {
    return mode.equals(other);
  }

  private boolean isWindow() {
    return call.measures().isWindow();
  }
}
