package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Rounding;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Intervals times and divided by numbers. A tie between two months or microseconds goes away from
 * 0.
 */
final class IntervalScaling {
  private static final double LONG_LIMIT = 0x1p63;

  private IntervalScaling() {}

  @ScalarFunction(
      value = {
        "spark_multiply_interval(interval_day, i64) -> interval_day",
        "spark_multiply_interval(interval_year, i64) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long timesInteger(long interval, long factor, LongRange range, Failures failures) {
    return range.multiply(interval, factor, failures);
  }

  @ScalarFunction(
      value = {
        "spark_multiply_interval(interval_day, float) -> interval_day",
        "spark_multiply_interval(interval_year, float) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long timesFloat(long interval, double factor, LongRange range, Failures failures) {
    return round((double) interval * factor, range, failures);
  }

  @ScalarFunction(
      value = {
        "spark_multiply_interval(interval_day, decimal) -> interval_day",
        "spark_multiply_interval(interval_year, decimal) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long timesDecimal(
      long interval, Wide factor, Scales scales, LongRange range, Failures failures) {
    if (factor.isNarrow() && scales.right() <= PowersOfTen.MAX_LONG_EXPONENT) {
      factor.multiply(interval);
      return fit(Rounding.TIE_AWAY_FROM_ZERO.dropDigits(factor, scales.right()), range, failures);
    }
    BigDecimal product = factor.toBigDecimal(scales.right()).multiply(BigDecimal.valueOf(interval));
    BigDecimal whole = product.setScale(0, RoundingMode.HALF_UP);
    BigDecimal shortened = product.round(MathContext.DECIMAL128).setScale(0, RoundingMode.HALF_UP);
    long result = fit(whole, range, failures);
    if (!failures.isMarked() && whole.compareTo(shortened) != 0) {
      // Spark's cast rounds to 34 digits first, and its product does not.
      throw QueryException.unsupported("Rounding an interval that is this close to a tie");
    }
    return result;
  }

  @ScalarFunction(
      value = {
        "spark_divide_interval(interval_day, i64) -> interval_day",
        "spark_divide_interval(interval_year, i64) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long overInteger(long interval, long divisor, LongRange range, Failures failures) {
    if (divisor == 0) {
      return failures.fail(Failure.DIVISION_BY_ZERO);
    }
    if (divisor == -1) {
      return range.subtract(0, interval, failures);
    }
    // Read as unsigned, the magnitude of the least long is right too.
    boolean goesAway =
        Long.compareUnsigned(2 * Math.abs(interval % divisor), Math.abs(divisor)) >= 0;
    return interval / divisor
        + (goesAway ? Long.signum(interval) * (long) Long.signum(divisor) : 0);
  }

  @ScalarFunction(
      value = {
        "spark_divide_interval(interval_day, float) -> interval_day",
        "spark_divide_interval(interval_year, float) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long overFloat(long interval, double divisor, LongRange range, Failures failures) {
    return divisor == 0
        ? failures.fail(Failure.DIVISION_BY_ZERO)
        : round((double) interval / divisor, range, failures);
  }

  @ScalarFunction(
      value = {
        "spark_divide_interval(interval_day, decimal) -> interval_day",
        "spark_divide_interval(interval_year, decimal) -> interval_year"
      },
      options = Failures.ON_ERROR)
  static long overDecimal(
      long interval, Wide divisor, Scales scales, LongRange range, Failures failures) {
    if (divisor.signum() == 0) {
      return failures.fail(Failure.DIVISION_BY_ZERO);
    }
    long unscaled = divisor.low();
    if (divisor.isNarrow() && unscaled > 0 && scales.right() <= PowersOfTen.MAX_LONG_EXPONENT) {
      Wide dividend = divisor.set(interval);
      dividend.multiply(PowersOfTen.asLong(scales.right()));
      return fit(Rounding.TIE_AWAY_FROM_ZERO.divide(dividend, unscaled), range, failures);
    }
    BigDecimal exact = divisor.toBigDecimal(scales.right());
    return fit(
        BigDecimal.valueOf(interval).divide(exact, 0, RoundingMode.HALF_UP), range, failures);
  }

  private static long round(double value, LongRange range, Failures failures) {
    double nearest = Math.rint(value);
    double whole = Math.abs(value - nearest) == 0.5 ? value + Math.copySign(0.5, value) : nearest;
    return whole >= -LONG_LIMIT && whole < LONG_LIMIT
        ? range.fit((long) whole, failures)
        : failures.fail(Failure.OVERFLOW);
  }

  private static long fit(Wide whole, LongRange range, Failures failures) {
    return whole.isNarrow() ? range.fit(whole.low(), failures) : failures.fail(Failure.OVERFLOW);
  }

  private static long fit(BigDecimal whole, LongRange range, Failures failures) {
    return whole.unscaledValue().bitLength() < Long.SIZE
        ? range.fit(whole.longValue(), failures)
        : failures.fail(Failure.OVERFLOW);
  }
}
