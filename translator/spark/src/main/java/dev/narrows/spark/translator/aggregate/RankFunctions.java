package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Since40;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.NumericType;

/** Percentiles and the mode. */
final class RankFunctions {
  private static final DataType DOUBLE = DataTypes.DoubleType;
  private static final int MOST_FRACTIONS = 1000;

  private final PercentileBase percentile;
  private final AggregateCall call;
  private final Term value;
  private final Optional<Term> weight;

  private RankFunctions(PercentileBase percentile, AggregateCall whole) {
    this.percentile = percentile;
    Scope scope = whole.scope();
    Term given = whole.argument(percentile.child());
    value = given.type() instanceof NumericType ? given : Intervals.units(given, whole);
    Expression frequency = percentile.frequencyExpression();
    if (frequency instanceof Literal literal
        && literal.value() instanceof Number number
        && number.longValue() == 1) {
      weight = Optional.empty();
      call = whole;
      return;
    }
    Unsupported.when(whole.distinct(), "A percentile with both DISTINCT and a frequency");
    Term count = Terms.cast(scope.term(frequency), DataTypes.LongType);
    Term isNegative =
        scope.and(
            List.of(scope.test("lt", count, Literals.of(0L)), scope.test("is_not_null", value)));
    weight = Optional.of(count);
    call =
        whole
            .where(scope.test("gt", whole.unless(isNegative, count), Literals.of(0L)))
            .wherePresent(value);
  }

  static void addTo(AggregateTable table) {
    table
        .add(Percentile.class, (percentile, call) -> new RankFunctions(percentile, call).result())
        .add(
            PercentileDisc.class,
            (percentile, call) -> new RankFunctions(percentile, call).result())
        .add(Mode.class, RankFunctions::mode);
  }

  private Term result() {
    Object fractions =
        Scope.constant(percentile.percentageExpression(), "A fraction").orElseThrow();
    if (!(fractions instanceof ArrayData several)) {
      return at((Double) fractions, percentile.dataType());
    }
    int count = several.numElements();
    Unsupported.when(count == 0 || count > MOST_FRACTIONS, "No fraction, or more than 1,000");
    DataType element = Types.members(percentile.dataType()).get(0);
    List<Term> results =
        DoubleStream.of(several.toDoubleArray())
            .mapToObj(fraction -> at(fraction, element))
            .toList();
    return call.nullWhere(
        call.scope().test("is_null", results.get(0)), Terms.list(results, percentile.dataType()));
  }

  private Term at(double fraction, DataType type) {
    Term number = Zeros.ofKnownSign(number(fraction), value, call);
    return type instanceof DoubleType
        ? number
        : Intervals.of(
            call.function("spark_truncate").of(number).returning(DataTypes.LongType), type, call);
  }

  private Term number(double fraction) {
    if (percentile instanceof PercentileDisc discrete) {
      return Terms.cast(
          valueAt(discrete.legacyCalculation() ? "BEFORE" : "DISCRETE", fraction), DOUBLE);
    }
    Term before = valueAt("BEFORE", fraction);
    Term after = valueAt("AFTER", fraction);
    Term count =
        weight
            .map(each -> call.measure(Extension.ARITHMETIC, "sum", DataTypes.LongType, each))
            .orElseGet(() -> call.count(value));
    Term between =
        call.function("spark_interpolate")
            .of(Terms.cast(before, DOUBLE), Terms.cast(after, DOUBLE), count, Literals.of(fraction))
            .returning(DOUBLE);
    return Terms.choose(
        call.scope().test("equal", before, after), Terms.cast(before, DOUBLE), between);
  }

  private Term valueAt(String choice, double fraction) {
    Call function =
        call.function("spark_value_at")
            .enumeration(choice)
            .enumeration(direction(percentile.reverse()))
            .of(value, Literals.of(fraction));
    weight.ifPresent(function::of);
    return call.measure(function, value.type());
  }

  /** Without WITHIN GROUP, a tie goes to the value that comes first in Spark's hash table. */
  private static Term mode(Mode mode, AggregateCall call) {
    Term value = call.argument(mode.child());
    // Spark counts these by the equality of their Java objects, which is not SQL's.
    Unsupported.when(
        value.type() instanceof BinaryType || !Types.members(value.type()).isEmpty(),
        "The mode of binaries or of nested values");
    Function<Boolean, Term> first =
        descending ->
            call.measure(
                call.function("spark_mode").enumeration(direction(descending)).of(value),
                value.type());
    Term result =
        Scala.optional(Since40.prefersLeast(mode))
            .map(least -> first.apply(!(Boolean) least))
            .orElseGet(
                () ->
                    call.unless(
                        call.scope().test("not_equal", first.apply(false), first.apply(true)),
                        first.apply(false)));
    return Zeros.ofKnownSign(result, value, call);
  }

  private static String direction(boolean descending) {
    return descending ? "DESCENDING" : "ASCENDING";
  }
}
