package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The scales of a call's first and last arguments and of its result. An integer has scale 0.
 *
 * @param limit what the magnitude of an unscaled result must stay below
 */
public record Scales(int left, int right, int result, Wide limit) {
  public static Scales of(Binding binding) {
    int precision =
        binding.resultType() instanceof Type.Decimal decimal
            ? decimal.precision()
            : Type.Decimal.MAX_PRECISION;
    return new Scales(
        scaleOf(binding.argumentType(0)),
        scaleOf(binding.argumentTypes().getLast()),
        scaleOf(binding.resultType()),
        PowersOfTen.asWide(precision));
  }

  /** Multiplies by a power of ten. Returns false, and leaves garbage, on overflow. */
  static boolean addDigits(Wide value, int digits) {
    for (int rest = digits; rest > 0; rest -= PowersOfTen.MAX_LONG_EXPONENT) {
      if (!value.multiply(PowersOfTen.asLong(Math.min(rest, PowersOfTen.MAX_LONG_EXPONENT)))) {
        return false;
      }
    }
    return true;
  }

  /** What multiplies a value of this scale to the result's, or 0 if no long does. */
  long factorFrom(int scale) {
    int digits = result - scale;
    return digits >= 0 && digits <= PowersOfTen.MAX_LONG_EXPONENT ? PowersOfTen.asLong(digits) : 0;
  }

  /** Brings a value of this scale to the result's, and fails if it then has too many digits. */
  public Wide fit(Wide value, int scale, Failures failures) {
    boolean negative = value.high() < 0;
    return rescale(value, scale) ? value : overflow(value, negative, failures);
  }

  /** The same, but it returns false and leaves garbage. */
  public boolean rescale(Wide value, int scale) {
    if (scale > result) {
      Rounding.TIE_AWAY_FROM_ZERO.dropDigits(value, scale - result);
    }
    return addDigits(value, result - scale) && value.isSmallerThan(limit);
  }

  /** The same for the rare value that 128 bits could not compute. */
  public Wide fit(BigDecimal value, Wide target, Failures failures) {
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -result) {
      return target.set(0);
    }
    if (wholeDigits <= Type.Decimal.MAX_PRECISION) {
      BigInteger unscaled = value.setScale(result, RoundingMode.HALF_UP).unscaledValue();
      if (unscaled.bitLength() < 2 * Long.SIZE) {
        return fit(target.set(unscaled), result, failures);
      }
    }
    return overflow(target, value.signum() < 0, failures);
  }

  /** Fails, unless the call asks for a value, which is then the nearest that the result holds. */
  private Wide overflow(Wide target, boolean negative, Failures failures) {
    failures.mark(Failure.OVERFLOW);
    target.set(limit.high(), limit.low()).step(true);
    return negative ? target.negate() : target;
  }

  public static int scaleOf(Type type) {
    return type instanceof Type.Decimal decimal ? decimal.scale() : 0;
  }
}
