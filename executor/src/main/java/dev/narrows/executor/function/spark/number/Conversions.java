package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.BoundedCast;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Rounding;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.generator.ScalarFunction;

/** Casts among numbers. A cast to an integer truncates, and by the legacy rules also wraps. */
final class Conversions {
  /** Below 2^31, a double keeps a number apart from the next integer unless these are all nines. */
  private static final int TELLING_PLACES = 6;

  private static final long ALL_NINES = PowersOfTen.asLong(TELLING_PLACES) - 1;

  private Conversions() {}

  /** The integer type of the result. */
  record Target(LongRange range, int bits) {
    static Target of(Binding binding) {
      LongRange range = LongRange.of(binding);
      return new Target(range, Long.bitCount(range.maximum()) + 1);
    }

    long wrap(long value) {
      return value << -bits >> -bits;
    }
  }

  @ScalarFunction(
      value = {"spark_cast(int) -> int", "spark_cast(decimal) -> int"},
      options = {Rules.OPTION, ON_ERROR},
      shortcut = BoundedCast.class)
  static long exactToInteger(
      Wide value, Scales scales, Rules rules, Target target, Failures failures) {
    if (rules == Rules.ANSI && target.bits() < Long.SIZE && scales.left() > TELLING_PLACES) {
      requireSameAsDouble(value, scales.left());
    }
    if (scales.left() > 0) {
      Rounding.TRUNCATE.dropDigits(value, scales.left());
    }
    return rules == Rules.ANSI
        ? NumberCasts.narrow(value, target.range(), failures)
        : target.wrap(value.low());
  }

  @ScalarFunction(
      value = "spark_cast(float) -> int",
      options = {Rules.OPTION, ON_ERROR})
  static long floatToInteger(double value, Rules rules, Target target, Failures failures) {
    if (rules == Rules.LEGACY) {
      return target.bits() == Long.SIZE ? (long) value : target.wrap((int) value);
    }
    // The greatest long is 2^63 as a double, which therefore passes.
    boolean fits =
        Math.floor(value) <= (double) target.range().maximum()
            && Math.ceil(value) >= (double) target.range().minimum();
    return fits ? (long) value : failures.fail(Failure.OVERFLOW);
  }

  /** The loop rounds to a REAL, which may be infinite. */
  @ScalarFunction("spark_cast(float) -> float")
  static double floatToFloat(double value) {
    return value;
  }

  /** It rounds the digits of the double, also for a REAL. */
  @ScalarFunction(
      value = "spark_cast(float) -> decimal",
      options = {JavaDigits.OPTION, ON_ERROR})
  static Wide floatToDecimal(double value, Scales scales, JavaDigits digits, Failures failures) {
    Wide result = digits.unscaled();
    if (!Double.isFinite(value)) {
      failures.giveNull();
      return result;
    }
    double scaled = value * PowersOfTen.asDouble(scales.result());
    if (NumberCasts.isClearOfTie(scaled)) {
      return scales.fit(result.set((long) Math.rint(scaled)), scales.result(), failures);
    }
    digits.read(value, false);
    return scales.fit(result, digits.scale(), failures);
  }

  /** The decimal whose unscaled value this is. */
  @ScalarFunction(value = "spark_make_decimal(int) -> decimal", options = ON_ERROR)
  static Wide makeDecimal(Wide unscaled, Scales scales, Failures failures) {
    return scales.fit(unscaled, scales.result(), failures);
  }

  /** Spark truncates a decimal that it holds as a BigDecimal by way of a double. */
  private static void requireSameAsDouble(Wide value, int scale) {
    long high = value.high();
    long low = value.low();
    long places = Rounding.TRUNCATE.dropDigits(value, scale - TELLING_PLACES).divide(ALL_NINES + 1);
    long whole = value.low();
    boolean isClose = places == ALL_NINES && value.isNarrow() && whole == (int) whole;
    value.set(high, low);
    if (isClose && (long) NumberCasts.nearestFloat(value, scale, false) != whole) {
      throw QueryException.unsupported("Truncating a decimal whose nearest double is whole");
    }
  }
}
