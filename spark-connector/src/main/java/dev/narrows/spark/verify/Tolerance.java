package dev.narrows.spark.verify;

/** How far apart two floating-point aggregates may be. */
enum Tolerance {
  /** In their last digits, which is rounding for certain. */
  DIGITS(0),
  /** Also by a little near zero, which may be rounding: large terms may have cancelled out. */
  NEAR_ZERO(1e-7);

  private static final double RELATIVE = 1e-9;

  private final double absolute;

  Tolerance(double absolute) {
    this.absolute = absolute;
  }

  boolean allows(double left, double right) {
    return Math.abs(left - right) <= Math.max(absolute, RELATIVE * Math.abs(left));
  }
}
