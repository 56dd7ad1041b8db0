package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.BitOperations;
import dev.narrows.executor.function.number.DecimalArithmetic;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Quotients and remainders. Every zero divisor is a failure, whatever the dividend. */
final class Division {
  /** Spark computes the whole quotient behind a remainder in so many digits, or fails. */
  private static final MathContext QUOTIENT_DIGITS = new MathContext(39, RoundingMode.DOWN);

  private Division() {}

  @ScalarFunction(value = "spark_divide(fp64, fp64) -> fp64", options = ON_ERROR)
  static double divide(double left, double right, Failures failures) {
    if (right == 0) {
      failures.mark(Failure.DIVISION_BY_ZERO);
    }
    return left / right;
  }

  @ScalarFunction(value = "spark_div(decimal, decimal) -> decimal", options = ON_ERROR)
  static Wide wholeQuotient(Wide left, Wide right, Scales scales, Failures failures) {
    requireShortQuotient(left, right, scales);
    return DecimalArithmetic.wholeQuotient(left, right, scales, failures);
  }

  @ScalarFunction(value = "spark_remainder(decimal, decimal) -> decimal", options = ON_ERROR)
  static Wide remainder(Wide left, Wide right, Scales scales, Failures failures) {
    requireShortQuotient(left, right, scales);
    return DecimalArithmetic.modulus(left, right, scales, failures);
  }

  /** The sum of two negative numbers wraps as in Java, where bytes and shorts add as ints. */
  @ScalarFunction(
      value = "spark_pmod(int, int) -> int",
      options = ON_ERROR,
      shortcut = ConstantModulus.class)
  static long positiveOfIntegers(
      long left, long right, BitOperations.Width width, Failures failures) {
    if (right == 0) {
      return failures.fail(Failure.MODULUS_BY_ZERO);
    }
    long remainder = left % right;
    if (remainder >= 0) {
      return remainder;
    }
    long sum = remainder + right;
    return right > 0 ? sum : (width.bits() == Integer.SIZE ? (int) sum : sum) % right;
  }

  @ScalarFunction(value = "spark_pmod(float, float) -> float", options = ON_ERROR)
  static double positiveOfFloats(
      double left, double right, NumberCasts.Reals reals, Failures failures) {
    if (right == 0) {
      failures.mark(Failure.MODULUS_BY_ZERO);
    }
    double remainder = left % right;
    double sum = reals.result() ? (float) (remainder + right) : remainder + right;
    return remainder < 0 ? sum % right : remainder;
  }

  /** The scales for taking a remainder, and for adding the divisor to it. */
  record Steps(Scales remainder, Scales sum) {
    static Steps of(Binding binding) {
      Scales scales = Scales.of(binding);
      return new Steps(
          scales, new Scales(scales.result(), scales.right(), scales.result(), scales.limit()));
    }
  }

  @ScalarFunction(value = "spark_pmod(decimal, decimal) -> decimal", options = ON_ERROR)
  static Wide positiveOfDecimals(Wide left, Wide right, Steps steps, Failures failures) {
    long high = right.high();
    long low = right.low();
    Wide remainder = remainder(left, right, steps.remainder(), failures);
    return remainder.signum() < 0 && high >= 0
        ? DecimalArithmetic.add(remainder, right.set(high, low), steps.sum(), failures)
        : remainder;
  }

  private static void requireShortQuotient(Wide left, Wide right, Scales scales) {
    int digits = left.isNarrow() ? PowersOfTen.MAX_LONG_EXPONENT + 1 : Type.Decimal.MAX_PRECISION;
    if (digits + scales.right() - scales.left() <= QUOTIENT_DIGITS.getPrecision()
        || right.signum() == 0) {
      return;
    }
    try {
      BigDecimal _ =
          left.toBigDecimal(scales.left())
              .divideToIntegralValue(right.toBigDecimal(scales.right()), QUOTIENT_DIGITS);
    } catch (ArithmeticException _) {
      throw QueryException.unsupported("A whole quotient of more than 39 digits");
    }
  }
}
