package dev.narrows.executor.function.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;
import static dev.narrows.executor.function.loop.LongRange.OVERFLOW;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Exact arithmetic in 128 bits. Most batches never get here, since their bounds prove that longs
 * are enough; and only a row whose intermediate needs more than 128 bits goes on to BigDecimal.
 */
public final class DecimalArithmetic {

  private DecimalArithmetic() {}

  @ScalarFunction(
      value = "add(decimal, decimal) -> decimal",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedSum.class)
  public static Wide add(Wide left, Wide right, Scales scales, Failures failures) {
    long leftHigh = left.high();
    long leftLow = left.low();
    long rightHigh = right.high();
    long rightLow = right.low();
    int scale = Math.max(scales.left(), scales.right());
    if (Scales.addDigits(left, scale - scales.left())
        && Scales.addDigits(right, scale - scales.right())
        && left.add(right)) {
      return scales.fit(left, scale, failures);
    }
    BigDecimal first = left.set(leftHigh, leftLow).toBigDecimal(scales.left());
    BigDecimal second = right.set(rightHigh, rightLow).toBigDecimal(scales.right());
    return scales.fit(first.add(second), left, failures);
  }

  @ScalarFunction(
      value = "subtract(decimal, decimal) -> decimal",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedSum.class)
  static Wide subtract(Wide left, Wide right, Scales scales, Failures failures) {
    return add(left, right.negate(), scales, failures);
  }

  @ScalarFunction(
      value = "multiply(decimal, decimal) -> decimal",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedProduct.class)
  static Wide multiply(Wide left, Wide right, Scales scales, Failures failures) {
    long high = left.high();
    long low = left.low();
    if (left.multiply(right)) {
      return scales.fit(left, scales.left() + scales.right(), failures);
    }
    BigDecimal first = left.set(high, low).toBigDecimal(scales.left());
    return scales.fit(first.multiply(right.toBigDecimal(scales.right())), left, failures);
  }

  @ScalarFunction(
      value = "divide(decimal, decimal) -> decimal",
      options = {OVERFLOW, "on_division_by_zero: ERROR, NULL", ON_ERROR})
  static Wide divide(Wide left, Wide right, Scales scales, Failures failures) {
    return quotient(left, right, Rounding.TIE_AWAY_FROM_ZERO, scales, failures);
  }

  @ScalarFunction("div(decimal, decimal) -> decimal")
  public static Wide wholeQuotient(Wide left, Wide right, Scales scales, Failures failures) {
    return quotient(left, right, Rounding.TRUNCATE, scales, failures);
  }

  private static Wide quotient(
      Wide left, Wide right, Rounding rounding, Scales scales, Failures failures) {
    if (right.signum() == 0) {
      return left.set(failures.fail(Failure.DIVISION_BY_ZERO));
    }
    if (right.signum() < 0) {
      left.negate();
      right.negate();
    }
    long leftHigh = left.high();
    long leftLow = left.low();
    long rightHigh = right.high();
    long rightLow = right.low();
    int shift = scales.result() + scales.right() - scales.left();
    if (Scales.addDigits(left, shift) && Scales.addDigits(right, -shift) && right.isNarrow()) {
      Wide quotient = rounding.divide(left, right.low());
      return scales.fit(quotient, scales.result(), failures);
    }
    BigDecimal dividend = left.set(leftHigh, leftLow).toBigDecimal(scales.left());
    BigDecimal divisor = right.set(rightHigh, rightLow).toBigDecimal(scales.right());
    RoundingMode mode = rounding == Rounding.TRUNCATE ? RoundingMode.DOWN : RoundingMode.HALF_UP;
    return scales.fit(dividend.divide(divisor, scales.result(), mode), left, failures);
  }

  @ScalarFunction(
      value = "modulus(decimal, decimal) -> decimal",
      options = {OVERFLOW, "on_domain_error: ERROR, NULL", "division_type: TRUNCATE", ON_ERROR})
  public static Wide modulus(Wide left, Wide right, Scales scales, Failures failures) {
    if (right.signum() == 0) {
      return left.set(failures.fail(Failure.MODULUS_BY_ZERO));
    }
    int scale = Math.max(scales.left(), scales.right());
    long leftHigh = left.high();
    long leftLow = left.low();
    long rightHigh = right.high();
    long rightLow = right.low();
    if (Scales.addDigits(left, scale - scales.left())
        && Scales.addDigits(right.abs(), scale - scales.right())
        && right.isNarrow()) {
      long magnitude = left.divide(right.low());
      return scales.fit(left.set(leftHigh < 0 ? -magnitude : magnitude), scale, failures);
    }
    BigDecimal dividend = left.set(leftHigh, leftLow).toBigDecimal(scales.left());
    BigDecimal divisor = right.set(rightHigh, rightLow).toBigDecimal(scales.right());
    return scales.fit(dividend.remainder(divisor), left, failures);
  }

  @ScalarFunction("negate(decimal) -> decimal")
  static Wide negate(Wide value, Scales scales, Failures failures) {
    return scales.fit(value.negate(), scales.left(), failures);
  }

  @ScalarFunction("abs(decimal) -> decimal")
  static Wide abs(Wide value, Scales scales, Failures failures) {
    return scales.fit(value.abs(), scales.left(), failures);
  }

  @ScalarFunction("sign(decimal) -> decimal")
  static Wide sign(Wide value, Scales scales, Failures failures) {
    return scales.fit(value.set(value.signum()), 0, failures);
  }

  @ScalarFunction("factorial(decimal) -> decimal")
  static Wide factorial(Wide value, Scales scales, Failures failures) {
    if (scales.left() != 0 || value.signum() < 0) {
      return value.set(failures.fail(scales.left() != 0 ? Failure.NOT_WHOLE : Failure.DOMAIN));
    }
    long last = value.isNarrow() ? value.low() : Long.MAX_VALUE;
    value.set(1);
    for (long factor = 2; factor <= last; factor++) {
      if (!value.multiply(factor)) {
        return value.set(failures.fail(Failure.OVERFLOW));
      }
    }
    return scales.fit(value, 0, failures);
  }
}
