package dev.narrows.executor.function.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;
import static dev.narrows.executor.function.loop.LongRange.OVERFLOW;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.generator.ScalarFunction;

/** Integer arithmetic, which overflows at the width of the result's own type. */
final class IntegerArithmetic {
  private static final String DOMAIN = "on_domain_error: ERROR, NULL, NONE";

  // From here on the low 64 bits are zero, so neither a wrapped nor a saturated product changes.
  private static final int FIRST_FACTORIAL_OF_ZERO_BITS = 66;

  private IntegerArithmetic() {}

  /** How the quotient behind a remainder is rounded. */
  enum Division {
    TRUNCATE,
    FLOOR;

    static Division of(Binding binding) {
      return binding.hasOption("division_type", "FLOOR") ? FLOOR : TRUNCATE;
    }
  }

  @ScalarFunction(
      value = "add(int, int) -> int",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedSum.class)
  static long add(long left, long right, LongRange range, Failures failures) {
    return range.add(left, right, failures);
  }

  @ScalarFunction(
      value = "subtract(int, int) -> int",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedSum.class)
  static long subtract(long left, long right, LongRange range, Failures failures) {
    return range.subtract(left, right, failures);
  }

  @ScalarFunction(
      value = "multiply(int, int) -> int",
      options = {OVERFLOW, ON_ERROR},
      shortcut = BoundedProduct.class)
  static long multiply(long left, long right, LongRange range, Failures failures) {
    return range.multiply(left, right, failures);
  }

  @ScalarFunction(
      value = "divide(int, int) -> int",
      options = {OVERFLOW, DOMAIN, "on_division_by_zero: ERROR, NULL, NAN", ON_ERROR})
  static long divide(long left, long right, LongRange range, Failures failures) {
    if (right == 0) {
      return failures.fail(Failure.DIVISION_BY_ZERO);
    }
    return right == -1 ? negate(left, range, failures) : left / right;
  }

  @ScalarFunction(
      value = "modulus(int, int) -> int",
      options = {OVERFLOW, DOMAIN, "division_type: TRUNCATE, FLOOR", ON_ERROR})
  static long modulus(long left, long right, Division division, Failures failures) {
    if (right == 0) {
      return failures.fail(Failure.MODULUS_BY_ZERO);
    }
    return division == Division.FLOOR ? Math.floorMod(left, right) : left % right;
  }

  @ScalarFunction(value = "negate(int) -> int", options = OVERFLOW)
  static long negate(long value, LongRange range, Failures failures) {
    return range.subtract(0, value, failures);
  }

  @ScalarFunction(value = "abs(int) -> int", options = OVERFLOW)
  static long abs(long value, LongRange range, Failures failures) {
    return value == range.minimum() ? negate(value, range, failures) : Math.abs(value);
  }

  @ScalarFunction("sign(int) -> int")
  static long sign(long value) {
    return Long.signum(value);
  }

  @ScalarFunction(value = "power(i64, i64) -> i64", options = OVERFLOW)
  static long power(long base, long exponent, LongRange range, Failures failures) {
    if (exponent < 0 && base != 1 && base != -1) {
      return failures.fail(Failure.DOMAIN);
    }
    long result = 1;
    long square = base;
    for (long rest = exponent; rest != 0; rest >>>= 1) {
      if ((rest & 1) != 0) {
        result = range.multiply(result, square, failures);
      }
      if (rest != 1) {
        square = range.multiply(square, square, failures);
      }
    }
    return result;
  }

  @ScalarFunction("check_row_count(i64) -> i64")
  static long checkRowCount(long count, Failures failures) {
    return count < 0 ? failures.fail(Failure.NEGATIVE_ROWS) : count;
  }

  @ScalarFunction(
      value = "factorial(int) -> int",
      options = {OVERFLOW, ON_ERROR})
  static long factorial(long value, LongRange range, Failures failures) {
    if (value < 0) {
      return failures.fail(Failure.DOMAIN);
    }
    long result = 1;
    for (long factor = 2; factor <= Math.min(value, FIRST_FACTORIAL_OF_ZERO_BITS); factor++) {
      result = range.multiply(result, factor, failures);
    }
    return result;
  }

  @ScalarFunction("gcd(int, int) -> int")
  static long greatestCommonDivisor(long left, long right, LongRange range, Failures failures) {
    return abs(commonDivisor(left, right), range, failures);
  }

  @ScalarFunction("lcm(int, int) -> int")
  static long leastCommonMultiple(long left, long right, LongRange range, Failures failures) {
    if (left == 0 || right == 0) {
      return 0;
    }
    long cofactor = divide(left, commonDivisor(left, right), range, failures);
    return abs(range.multiply(cofactor, right, failures), range, failures);
  }

  /** The greatest in magnitude, with either sign. */
  private static long commonDivisor(long left, long right) {
    return right == 0 ? left : commonDivisor(right, left % right);
  }
}
