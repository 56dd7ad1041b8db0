package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.CentralMomentAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Corr;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovPopulation;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovSample;
import org.apache.spark.sql.catalyst.expressions.aggregate.Covariance;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Kurtosis;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasCovar;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasKurtosis;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasSkewness;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasStddev;
import org.apache.spark.sql.catalyst.expressions.aggregate.PandasVariance;
import org.apache.spark.sql.catalyst.expressions.aggregate.PearsonCorrelation;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrIntercept;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrR2;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrReplacement;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSXY;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSlope;
import org.apache.spark.sql.catalyst.expressions.aggregate.Skewness;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Variances, correlations, regressions and the shapes of distributions. The engine computes the
 * values of Spark's buffer, and Spark's own last step is translated over those. So what a single
 * row or a constant column gives, NULL, NaN or an error, is Spark's by construction.
 */
final class MomentFunctions {
  private static final DataType DOUBLE = DataTypes.DoubleType;

  /** The functions of one variable. */
  static final List<Class<? extends CentralMomentAgg>> CENTRAL =
      List.of(
          VariancePop.class,
          VarianceSamp.class,
          StddevPop.class,
          StddevSamp.class,
          Skewness.class,
          Kurtosis.class,
          RegrReplacement.class,
          PandasVariance.class,
          PandasStddev.class,
          PandasSkewness.class,
          PandasKurtosis.class);

  static final List<Class<? extends Covariance>> COVARIANCES =
      List.of(CovPopulation.class, CovSample.class, PandasCovar.class, RegrSXY.class);
  static final List<Class<? extends PearsonCorrelation>> CORRELATIONS =
      List.of(Corr.class, RegrR2.class);

  private MomentFunctions() {}

  static void addTo(AggregateTable table) {
    CENTRAL.forEach(kind -> table.add(kind, MomentFunctions::ofOne));
    COVARIANCES.forEach(
        kind -> table.add(kind, (joint, call) -> ofTwo(joint, joint.left(), joint.right(), call)));
    CORRELATIONS.forEach(
        kind -> table.add(kind, (joint, call) -> ofTwo(joint, joint.left(), joint.right(), call)));
    table
        .add(RegrSlope.class, (slope, call) -> ofTwo(slope, slope.right(), slope.left(), call))
        .add(RegrIntercept.class, (line, call) -> ofTwo(line, line.right(), line.left(), call));
  }

  static void requirePairedRegression(AggregateFunction function) {
    Quirk.REGRESSION_COUNTS_UNPAIRED_VALUES.refuseWhen(
        function instanceof RegrSlope || function instanceof RegrIntercept,
        "regr_slope or regr_intercept");
  }

  private static Term ofOne(CentralMomentAgg function, AggregateCall call) {
    Term given = call.argument(Scala.list(function.children()).get(0));
    Term value = moderate(given, call);
    return finish(
        function,
        call,
        slot ->
            switch (slot) {
              case "n" -> Terms.cast(call.count(given), DOUBLE);
              case "m2" ->
                  function.momentOrder() == 2
                      ? call.measure(call.function("spark_squares").of(value), DOUBLE)
                      : moment(value, 2, call);
              case "m3" -> moment(value, 3, call);
              case "m4" -> moment(value, 4, call);
              default -> throw unknown(function);
            });
  }

  private static Term moment(Term value, int power, AggregateCall call) {
    return call.measure(
        call.function("spark_central_moment").of(value, Literals.of(power)), DOUBLE);
  }

  private static Term ofTwo(
      DeclarativeAggregate function, Expression first, Expression second, AggregateCall call) {
    Term x = finite(call.argument(first), call);
    Term y = finite(call.argument(second), call);
    Function<String, Term> joint = name -> call.measure(Extension.NARROWS, name, DOUBLE, y, x);
    return finish(
        function,
        call,
        slot ->
            switch (slot) {
              case "n" ->
                  Terms.cast(
                      call.distinct() ? call.count(x, y) : call.wherePresent(x).count(y), DOUBLE);
              case "xAvg", "avg" -> joint.apply("regr_avgx");
              case "yAvg" -> joint.apply("regr_avgy");
              case "xMk", "m2" -> joint.apply("regr_sxx");
              case "yMk" -> joint.apply("regr_syy");
              case "ck" -> joint.apply("regr_sxy");
              default -> throw unknown(function);
            });
  }

  /** Every slot of the buffer starts as zero. */
  private static Term finish(
      DeclarativeAggregate function, AggregateCall call, Function<String, Term> slots) {
    Scope scope = call.scope();
    return scope
        .knowing(
            expression ->
                expression instanceof Attribute slot
                    ? Optional.of(scope.coalesce(slots.apply(slot.name()), Literals.of(0d)))
                    : Optional.empty())
        .term(function.evaluateExpression());
  }

  static Term moderate(Term value, AggregateCall call) {
    return call.function("spark_moderate").of(Terms.cast(value, DOUBLE)).returning(DOUBLE);
  }

  /** What an infinity does to a sum of products depends on the order of the rows. */
  static Term finite(Term value, AggregateCall call) {
    return call.unless(call.scope().test("is_infinite", value), moderate(value, call));
  }

  static Unsupported unknown(DeclarativeAggregate function) {
    return Unsupported.of("This version of " + function.prettyName());
  }
}
