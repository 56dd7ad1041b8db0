package dev.narrows.executor.function.spark.number;

import dev.narrows.generator.ScalarFunction;

/** The circular functions that the standard lacks, or rounds otherwise. */
final class Angles {
  private Angles() {}

  @ScalarFunction("spark_cot(fp64) -> fp64")
  static double cotangent(double angle) {
    return 1 / Math.tan(angle);
  }

  @ScalarFunction("spark_sec(fp64) -> fp64")
  static double secant(double angle) {
    return 1 / Math.cos(angle);
  }

  @ScalarFunction("spark_csc(fp64) -> fp64")
  static double cosecant(double angle) {
    return 1 / Math.sin(angle);
  }

  /** Adding zero drops the sign of a zero. */
  @ScalarFunction("spark_atan2(fp64, fp64) -> fp64")
  static double atan2(double rise, double run) {
    return Math.atan2(rise + 0.0, run + 0.0);
  }

  @ScalarFunction("spark_hypot(fp64, fp64) -> fp64")
  static double hypotenuse(double first, double second) {
    return Math.hypot(first, second);
  }

  @ScalarFunction("spark_degrees(fp64) -> fp64")
  static double degrees(double radians) {
    return Math.toDegrees(radians);
  }
}
