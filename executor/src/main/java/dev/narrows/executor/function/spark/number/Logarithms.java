package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.loop.Failures.NEVER_FAILS;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.generator.ScalarFunction;

/** Powers and logarithms, with the bits of StrictMath. What has no logarithm gives NULL. */
final class Logarithms {
  static final double LOG_OF_TWO = StrictMath.log(2);

  private Logarithms() {}

  @ScalarFunction("spark_exp(fp64) -> fp64")
  static double exp(double value) {
    return StrictMath.exp(value);
  }

  @ScalarFunction("spark_expm1(fp64) -> fp64")
  static double expm1(double value) {
    return StrictMath.expm1(value);
  }

  @ScalarFunction("spark_power(fp64, fp64) -> fp64")
  static double power(double base, double exponent) {
    return StrictMath.pow(base, exponent);
  }

  @ScalarFunction("spark_cbrt(fp64) -> fp64")
  static double cubeRoot(double value) {
    return StrictMath.cbrt(value);
  }

  @ScalarFunction(value = "spark_ln(fp64) -> fp64", options = NEVER_FAILS)
  static double ln(double value, Failures failures) {
    return StrictMath.log(above(0, value, failures));
  }

  @ScalarFunction(value = "spark_log2(fp64) -> fp64", options = NEVER_FAILS)
  static double log2(double value, Failures failures) {
    return ln(value, failures) / LOG_OF_TWO;
  }

  @ScalarFunction(value = "spark_log10(fp64) -> fp64", options = NEVER_FAILS)
  static double log10(double value, Failures failures) {
    return StrictMath.log10(above(0, value, failures));
  }

  @ScalarFunction(value = "spark_log1p(fp64) -> fp64", options = NEVER_FAILS)
  static double log1p(double value, Failures failures) {
    return StrictMath.log1p(above(-1, value, failures));
  }

  @ScalarFunction(value = "spark_log(fp64, fp64) -> fp64", options = NEVER_FAILS)
  static double logarithm(double base, double value, Failures failures) {
    return ln(value, failures) / ln(base, failures);
  }

  private static double above(double bound, double value, Failures failures) {
    if (value <= bound) {
      failures.giveNull();
    }
    return value;
  }
}
