package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Since40;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;

/** Percentiles and the mode. */
final class RankFunctions {
  private static final DataType DOUBLE = DataTypes.DoubleType;
  private static final int MOST_FRACTIONS = 1000;

  private final PercentileBase percentile;
  private final Ranked values;
  private final AggregateCall call;

  private RankFunctions(PercentileBase percentile, Ranked values, AggregateCall call) {
    this.percentile = percentile;
    this.values = values;
    this.call = call;
  }

  static void addTo(AggregateTable table) {
    AggregateTable.Translation<PercentileBase> ofRows =
        (percentile, call) -> percentile(percentile, RankedRows.of(percentile, call), call);
    table
        .add(Percentile.class, ofRows)
        .add(PercentileDisc.class, ofRows)
        .add(Mode.class, (mode, call) -> mode(mode, RankedRows.of(mode, call), call));
  }

  static Term percentile(PercentileBase percentile, Ranked values, AggregateCall call) {
    return new RankFunctions(percentile, values, call).result();
  }

  /** Without WITHIN GROUP, a tie goes to the value that comes first in Spark's hash table. */
  static Term mode(Mode mode, Ranked values, AggregateCall call) {
    requireCountable(mode.child().dataType());
    Term result =
        Scala.optional(Since40.prefersLeast(mode))
            .map(least -> values.mostFrequent(!(Boolean) least))
            .orElseGet(
                () -> {
                  Term least = values.mostFrequent(false);
                  return call.unless(
                      call.scope().test("not_equal", least, values.mostFrequent(true)), least);
                });
    return values.ofKnownSign(result);
  }

  /** Spark counts these by the equality of their Java objects, which is not SQL's. */
  static void requireCountable(DataType type) {
    Unsupported.when(
        type instanceof BinaryType || !Types.members(type).isEmpty(),
        "The mode of binaries or of nested values");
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
    Term number = values.ofKnownSign(number(fraction));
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
    Term count = values.count();
    Term between =
        call.function("spark_interpolate")
            .of(Terms.cast(before, DOUBLE), Terms.cast(after, DOUBLE), count, Literals.of(fraction))
            .returning(DOUBLE);
    return Terms.choose(
        call.scope().test("equal", before, after), Terms.cast(before, DOUBLE), between);
  }

  private Term valueAt(String choice, double fraction) {
    return values.at(choice, fraction, percentile.reverse());
  }
}
