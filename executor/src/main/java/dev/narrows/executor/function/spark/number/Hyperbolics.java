package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.spark.number.Logarithms.LOG_OF_TWO;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.generator.ScalarFunction;

/** Hyperbolic functions with the bits of StrictMath, and their inverses by Spark's formulas. */
final class Hyperbolics {
  /** From here on a square is infinite. */
  private static final double HUGE = Math.sqrt(Double.MAX_VALUE);

  /** From here on x * x + 1 is x * x, and below its reciprocal it is 1. */
  private static final double LARGE = 0x1p28;

  private Hyperbolics() {}

  /** Spark 4.1 takes the logarithm of the definition, and 4.2 has fdlibm's form for each range. */
  enum Formula {
    DEFINITION,
    BY_RANGE;

    static final String OPTION = "formula: DEFINITION, BY_RANGE";

    static Formula of(Binding binding) {
      return binding.hasOption("formula", "BY_RANGE") ? BY_RANGE : DEFINITION;
    }
  }

  @ScalarFunction("spark_sinh(fp64) -> fp64")
  static double sinh(double value) {
    return StrictMath.sinh(value);
  }

  @ScalarFunction("spark_cosh(fp64) -> fp64")
  static double cosh(double value) {
    return StrictMath.cosh(value);
  }

  @ScalarFunction("spark_tanh(fp64) -> fp64")
  static double tanh(double value) {
    return StrictMath.tanh(value);
  }

  @ScalarFunction(value = "spark_asinh(fp64) -> fp64", options = Formula.OPTION)
  static double asinh(double value, Formula formula) {
    double magnitude = Math.abs(value);
    if (formula == Formula.BY_RANGE ? magnitude > LARGE : magnitude >= HUGE) {
      return Math.copySign(StrictMath.log(magnitude) + LOG_OF_TWO, value);
    }
    double square = value * value;
    double root = Math.sqrt(square + 1);
    if (formula == Formula.DEFINITION) {
      return StrictMath.log(value + root);
    }
    if (magnitude < 1 / LARGE) {
      return value;
    }
    return Math.copySign(
        magnitude > 2
            ? StrictMath.log(2 * magnitude + 1 / (root + magnitude))
            : StrictMath.log1p(magnitude + square / (1 + root)),
        value);
  }

  @ScalarFunction(value = "spark_acosh(fp64) -> fp64", options = Formula.OPTION)
  static double acosh(double value, Formula formula) {
    if (value < 1) {
      return Double.NaN;
    }
    if (value >= (formula == Formula.BY_RANGE ? LARGE : HUGE)) {
      return StrictMath.log(value) + LOG_OF_TWO;
    }
    double sum = value + Math.sqrt(value * value - 1);
    if (formula == Formula.DEFINITION) {
      return StrictMath.log(sum);
    }
    double excess = value - 1;
    return value > 2
        ? StrictMath.log(2 * value - 1 / sum)
        : StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  @ScalarFunction("spark_atanh(fp64) -> fp64")
  static double atanh(double value) {
    return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
  }
}
