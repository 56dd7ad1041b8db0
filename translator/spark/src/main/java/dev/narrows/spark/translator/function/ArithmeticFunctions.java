package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.FunctionOption;
import java.math.MathContext;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnaryPositive;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/**
 * Arithmetic on numbers, and on intervals of one kind. Each call declares Spark's result type, to
 * which the engine rounds a decimal once, as Spark in effect does.
 */
final class ArithmeticFunctions {
  /** Spark negates a decimal exactly if it has no more digits than these. */
  private static final int NEGATED_DIGITS = MathContext.DECIMAL128.getPrecision();

  private ArithmeticFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Add.class, operation("add"))
        .add(Subtract.class, operation("subtract"))
        .add(Multiply.class, operation("multiply"))
        .add(Divide.class, ArithmeticFunctions::divide)
        .add(IntegralDivide.class, ArithmeticFunctions::wholeQuotient)
        .add(Remainder.class, ArithmeticFunctions::remainder)
        .add(Pmod.class, (pmod, scope) -> own("spark_pmod", mode(pmod), scope).like(pmod))
        .add(UnaryPositive.class, (plus, scope) -> scope.term(plus.child()))
        .add(UnaryMinus.class, (minus, scope) -> sign("negate", minus, minus.failOnError(), scope))
        .add(Abs.class, (abs, scope) -> sign("abs", abs, abs.failOnError(), scope))
        .add(UnscaledValue.class, ArithmeticFunctions::unscaled)
        .add(
            MakeDecimal.class,
            (make, scope) ->
                own("spark_make_decimal", Mode.of(!make.nullOnOverflow()), scope).like(make))
        .add(
            CheckOverflow.class,
            (check, scope) ->
                Mode.of(!check.nullOnOverflow())
                    .standardCast(scope.term(check.child()), check.dataType()))
        .add(TryEval.class, ArithmeticFunctions::attempt);
  }

  /** An interval's months or microseconds. Any other value stays as it is. */
  static Term units(Term value, Scope scope) {
    if (!(value.type() instanceof AnsiIntervalType)) {
      return value;
    }
    DataType type =
        value.type() instanceof YearMonthIntervalType ? DataTypes.IntegerType : DataTypes.LongType;
    return scope.call(Extension.SPARK_NUMBER, "spark_unscaled").of(value).returning(type);
  }

  private static ExpressionTable.Translation<BinaryArithmetic> operation(String name) {
    return (operation, scope) -> {
      DataType type = operation.dataType();
      Mode mode = mode(operation);
      if (type instanceof AnsiIntervalType) {
        return own("spark_" + name, mode == Mode.TRY ? mode : Mode.ANSI, scope).like(operation);
      }
      Call call = standard(name, type, scope);
      if (type instanceof IntegralType && mode == Mode.LEGACY) {
        call.option("overflow", "SILENT");
      } else if (!Casts.isFloat(type)) {
        mode.onError(call);
      }
      return call.like(operation);
    };
  }

  private static Term divide(Divide divide, Scope scope) {
    return divide.dataType() instanceof DecimalType
        ? mode(divide).onError(standard("divide", divide.dataType(), scope)).like(divide)
        : own("spark_divide", mode(divide), scope).like(divide);
  }

  /** Only a quotient of longs can overflow under ANSI. The others wrap. */
  private static Term wholeQuotient(IntegralDivide divide, Scope scope) {
    Mode mode = mode(divide);
    Unsupported.when(mode == Mode.TRY, "A div that gives NULL on errors");
    if (divide.left().dataType() instanceof DecimalType left
        && divide.right().dataType() instanceof DecimalType right) {
      DecimalType type =
          divide.resultDecimalType(
              left.precision(), left.scale(), right.precision(), right.scale());
      Term quotient = own("spark_div", mode, scope).of(scope.children(divide)).returning(type);
      return Casts.cast(quotient, DataTypes.LongType, CastRules.of(Mode.LEGACY), scope);
    }
    Term left = units(scope.term(divide.left()), scope);
    Term quotient =
        mode.onError(standard("divide", left.type(), scope))
            .option("overflow", divide.checkDivideOverflow() ? "ERROR" : "SILENT")
            .of(left, units(scope.term(divide.right()), scope))
            .returning(left.type());
    return Terms.cast(quotient, DataTypes.LongType);
  }

  private static Term remainder(Remainder remainder, Scope scope) {
    Mode mode = mode(remainder);
    if (remainder.dataType() instanceof DecimalType) {
      return own("spark_remainder", mode, scope).like(remainder);
    }
    Call call = standard("modulus", remainder.dataType(), scope);
    if (Casts.isFloat(remainder.dataType())) {
      return call.option("on_domain_error", mode == Mode.ANSI ? "ERROR" : "NULL").like(remainder);
    }
    return mode.onError(call).like(remainder);
  }

  private static Term sign(String name, Expression change, boolean failOnError, Scope scope) {
    DataType type = change.dataType();
    if (type instanceof AnsiIntervalType
        || (type instanceof DecimalType decimal && decimal.precision() > NEGATED_DIGITS)) {
      return scope.call(Extension.SPARK_NUMBER, "spark_" + name).like(change);
    }
    Call call = standard(name, type, scope);
    if (type instanceof IntegralType && !failOnError) {
      call.option("overflow", "SILENT");
    }
    return call.like(change);
  }

  private static Term unscaled(UnscaledValue unscaled, Scope scope) {
    DecimalType type = (DecimalType) unscaled.child().dataType();
    Unsupported.when(
        type.precision() > Decimal.MAX_LONG_DIGITS(), "The unscaled value of a wide decimal");
    return scope.call(Extension.SPARK_NUMBER, "spark_unscaled").like(unscaled);
  }

  /**
   * The outermost call gives NULL for its failures, if it has that option. Any other failure fails
   * the query, which Spark then runs.
   */
  private static Term attempt(TryEval attempt, Scope scope) {
    Term value = scope.term(attempt.child());
    List<FunctionOption> options = value.proto().getScalarFunction().getOptionsList();
    io.substrait.proto.Expression.Builder lenient = value.proto().toBuilder();
    for (int index = 0; index < options.size(); index++) {
      if (options.get(index).getName().equals(Mode.ON_ERROR)) {
        lenient.getScalarFunctionBuilder().getOptionsBuilder(index).setPreference(0, "NULL");
      }
    }
    return new Term(lenient.build(), value.type());
  }

  private static Mode mode(BinaryArithmetic operation) {
    return Mode.of(operation.evalMode());
  }

  private static Call own(String name, Mode mode, Scope scope) {
    return mode.onError(scope.call(Extension.SPARK_NUMBER, name));
  }

  private static Call standard(String name, DataType type, Scope scope) {
    return scope.call(
        type instanceof DecimalType ? Extension.ARITHMETIC_DECIMAL : Extension.ARITHMETIC, name);
  }
}
