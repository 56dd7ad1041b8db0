package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.OrderKeys;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Acos;
import org.apache.spark.sql.catalyst.expressions.Acosh;
import org.apache.spark.sql.catalyst.expressions.Asin;
import org.apache.spark.sql.catalyst.expressions.Asinh;
import org.apache.spark.sql.catalyst.expressions.Atan;
import org.apache.spark.sql.catalyst.expressions.Atan2;
import org.apache.spark.sql.catalyst.expressions.Atanh;
import org.apache.spark.sql.catalyst.expressions.Cbrt;
import org.apache.spark.sql.catalyst.expressions.Cos;
import org.apache.spark.sql.catalyst.expressions.Cosh;
import org.apache.spark.sql.catalyst.expressions.Cot;
import org.apache.spark.sql.catalyst.expressions.Csc;
import org.apache.spark.sql.catalyst.expressions.EulerNumber;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Expm1;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Factorial;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Hypot;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Log1p;
import org.apache.spark.sql.catalyst.expressions.Log2;
import org.apache.spark.sql.catalyst.expressions.Logarithm;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.Pi;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.Sec;
import org.apache.spark.sql.catalyst.expressions.Signum;
import org.apache.spark.sql.catalyst.expressions.Sin;
import org.apache.spark.sql.catalyst.expressions.Sinh;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.Tan;
import org.apache.spark.sql.catalyst.expressions.Tanh;
import org.apache.spark.sql.catalyst.expressions.ToDegrees;
import org.apache.spark.sql.catalyst.expressions.ToRadians;
import org.apache.spark.sql.catalyst.expressions.WidthBucket;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Mathematics, with the very bits that Spark gives on the Java that it runs on. */
final class MathFunctions {
  private static final Extension OWN = Extension.SPARK_NUMBER;

  /** A number whose inverse hyperbolic cosine, taken by the definition, loses many digits. */
  private static final double NEAR_ONE = 1.0000001;

  private MathFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Pi.class, (pi, scope) -> Literals.of(Math.PI))
        .add(EulerNumber.class, (e, scope) -> Literals.of(Math.E))
        .add(Sqrt.class, nanOutsideDomain("sqrt"))
        .add(Cbrt.class, intrinsicSince(25, Extension.NARROWS, "cbrt"))
        .add(Exp.class, OWN, "spark_exp")
        .add(Expm1.class, OWN, "spark_expm1")
        .add(Pow.class, OWN, "spark_power")
        .add(Log.class, OWN, "spark_ln")
        .add(Log2.class, OWN, "spark_log2")
        .add(Log10.class, OWN, "spark_log10")
        .add(Log1p.class, OWN, "spark_log1p")
        .add(Logarithm.class, OWN, "spark_log")
        .add(Sin.class, Extension.ARITHMETIC, "sin")
        .add(Cos.class, Extension.ARITHMETIC, "cos")
        .add(Tan.class, Extension.ARITHMETIC, "tan")
        .add(Cot.class, OWN, "spark_cot")
        .add(Sec.class, OWN, "spark_sec")
        .add(Csc.class, OWN, "spark_csc")
        .add(Asin.class, nanOutsideDomain("asin"))
        .add(Acos.class, nanOutsideDomain("acos"))
        .add(Atan.class, Extension.ARITHMETIC, "atan")
        .add(Atan2.class, OWN, "spark_atan2")
        .add(Hypot.class, OWN, "spark_hypot")
        .add(ToDegrees.class, OWN, "spark_degrees")
        .add(ToRadians.class, Extension.ARITHMETIC, "radians")
        .add(Sinh.class, intrinsicSince(26, Extension.ARITHMETIC, "sinh"))
        .add(Cosh.class, OWN, "spark_cosh")
        .add(Tanh.class, intrinsicSince(24, Extension.ARITHMETIC, "tanh"))
        .add(Asinh.class, inverse("spark_asinh", Double.MIN_NORMAL, 1))
        .add(Acosh.class, inverse("spark_acosh", NEAR_ONE, -1))
        .add(Atanh.class, OWN, "spark_atanh")
        .add(Signum.class, ofDoubles(Extension.ARITHMETIC, "sign"))
        .add(WidthBucket.class, ofDoubles(OWN, "spark_width_bucket"))
        .add(Factorial.class, MathFunctions::factorial)
        .add(Greatest.class, extreme("greatest_skip_null"))
        .add(Least.class, extreme("least_skip_null"))
        .add(
            IsNaN.class,
            (test, scope) ->
                scope.coalesce(scope.test("is_nan", scope.term(test.child())), Literals.of(false)))
        .add(NaNvl.class, MathFunctions::unlessNan)
        .add(RaiseError.class, MathFunctions::raise);
  }

  private static ExpressionTable.Translation<Expression> nanOutsideDomain(String name) {
    return (function, scope) ->
        scope.call(Extension.ARITHMETIC, name).option("on_domain_error", "NAN").like(function);
  }

  /** Spark calls Math, which had StrictMath's bits until this version of Java. */
  private static ExpressionTable.Translation<Expression> intrinsicSince(
      int version, Extension extension, String name) {
    return (function, scope) ->
        Runtime.version().feature() >= version
            ? scope.call(extension, name).like(function)
            : scope.call(OWN, "spark_" + name).like(function);
  }

  /**
   * Spark has changed these formulas between releases, so two of its own values tell which it has.
   *
   * @param addend what the definition adds to the square
   */
  private static ExpressionTable.Translation<Expression> inverse(
      String name, double probe, double addend) {
    return (function, scope) -> {
      Unsupported.when(
          Double.isInfinite(valueAt(function, Double.MAX_VALUE)),
          "The formula for " + function.prettyName() + " of this release of Spark");
      double definition = StrictMath.log(probe + Math.sqrt(probe * probe + addend));
      String formula = valueAt(function, probe) == definition ? "DEFINITION" : "BY_RANGE";
      return scope.call(OWN, name).option("formula", formula).like(function);
    };
  }

  private static double valueAt(Expression function, double argument) {
    Expression literal = Literal.create(argument, DataTypes.DoubleType);
    Expression call = function.withNewChildren(Scala.seq(List.of(literal)));
    return (Double) Scope.constant(call, "A probe").orElseThrow();
  }

  /** For a function that takes an interval as the double of its months or microseconds. */
  private static ExpressionTable.Translation<Expression> ofDoubles(
      Extension extension, String name) {
    return (function, scope) -> {
      Call call = scope.call(extension, name);
      for (Term value : scope.children(function)) {
        call.of(
            value.type() instanceof AnsiIntervalType
                ? Terms.cast(ArithmeticFunctions.units(value, scope), DataTypes.DoubleType)
                : value);
      }
      return call.returning(function.dataType());
    };
  }

  private static Term factorial(Factorial factorial, Scope scope) {
    return Mode.TRY
        .onError(scope.call(Extension.ARITHMETIC, "factorial"))
        .of(Terms.cast(scope.term(factorial.child()), DataTypes.LongType))
        .returning(DataTypes.LongType);
  }

  private static ExpressionTable.Translation<Expression> extreme(String name) {
    return (extreme, scope) -> {
      DataType type = extreme.dataType();
      List<Term> keys =
          scope.children(extreme).stream()
              .map(value -> OrderKeys.of(value.as(type), scope))
              .toList();
      Term key = scope.call(Extension.COMPARISON, name).of(keys).returning(keys.get(0).type());
      return OrderKeys.valueOf(key, type, scope);
    };
  }

  private static Term unlessNan(NaNvl choice, Scope scope) {
    Term value = scope.term(choice.left());
    return Terms.choose(scope.test("is_nan", value), scope.term(choice.right()), value);
  }

  /** Spark words the error when it runs the query, so the message is not computed. */
  private static Term raise(RaiseError raise, Scope scope) {
    Term failure =
        scope
            .call(OWN, "spark_raise_error")
            .of(scope.term(raise.children().head()))
            .returning(DataTypes.BooleanType);
    return Casts.nullAfter(failure, raise.dataType());
  }
}
