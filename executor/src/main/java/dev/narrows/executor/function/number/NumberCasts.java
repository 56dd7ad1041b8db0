package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PlainNumber;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.ShortestDecimal;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;

/** Casts among numbers and booleans. Floats round half to even, decimals half away from zero. */
public final class NumberCasts {
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  // Below this, scaling a double errs by far less than the margin kept around a tie.
  private static final double SAFELY_SCALED = 0x1p40;
  private static final double CLEAR_OF_TIE = 0.499;

  private NumberCasts() {}

  /** Whether the argument and the result are of the type REAL. */
  public record Reals(boolean argument, boolean result) {
    public static Reals of(Binding binding) {
      return new Reals(
          binding.argumentType(0).equals(Type.REAL), binding.resultType().equals(Type.REAL));
    }
  }

  @ScalarFunction(
      value = {"cast(int) -> int", "cast(decimal) -> int"},
      shortcut = BoundedCast.class)
  static long exactToInteger(Wide value, Scales scales, LongRange range, Failures failures) {
    return narrow(exactToDecimal(value, scales, failures), range, failures);
  }

  @ScalarFunction(
      value = {"cast(int) -> decimal", "cast(decimal) -> decimal"},
      shortcut = BoundedCast.class)
  static Wide exactToDecimal(Wide value, Scales scales, Failures failures) {
    return scales.fit(value, scales.left(), failures);
  }

  @ScalarFunction("cast(int) -> float")
  static double integerToFloat(long value, Reals reals) {
    // Going through a double would round twice.
    return reals.result() ? (double) (float) value : (double) value;
  }

  @ScalarFunction("cast(decimal) -> float")
  static double decimalToFloat(Wide value, Scales scales, Reals reals) {
    return nearestFloat(value, scales.left(), reals.result());
  }

  /** The double or the REAL that is nearest to a decimal of any scale. */
  public static double nearestFloat(Wide value, int scale, boolean real) {
    long low = value.low();
    if (value.isNarrow()
        && low >= -EXACT_IN_DOUBLE
        && low <= EXACT_IN_DOUBLE
        && Math.abs(scale) <= PowersOfTen.MAX_DOUBLE_EXPONENT) {
      // Both are exact, so the result is rounded once.
      double power = PowersOfTen.asDouble(Math.abs(scale));
      double nearest = scale >= 0 ? (double) low / power : (double) low * power;
      if (!real) {
        return nearest;
      }
      if (!isBetweenReals(nearest)) {
        return (float) nearest;
      }
    }
    BigDecimal exact = value.toBigDecimal(scale);
    return real ? exact.floatValue() : exact.doubleValue();
  }

  /** It keeps the sign of a zero. */
  public static double nearestFloat(PlainNumber number, boolean real) {
    double nearest = nearestFloat(number.unscaled(), number.scale(), real);
    return number.hasMinus() ? -Math.abs(nearest) : nearest;
  }

  /** Only just halfway between two REALs may a second rounding go the wrong way. */
  private static boolean isBetweenReals(double value) {
    return Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value))
        == Double.PRECISION - Float.PRECISION - 1;
  }

  @ScalarFunction("cast(float) -> float")
  static double floatToFloat(double value, Failures failures, Reals reals) {
    float single = (float) value;
    boolean lost = (Float.isInfinite(single) || single == 0) && single != value;
    if (reals.result() && lost) {
      failures.mark(Failure.OVERFLOW);
    }
    return value;
  }

  @ScalarFunction("cast(float) -> int")
  static long floatToInteger(double value, LongRange range, Failures failures) {
    double whole = Math.rint(value);
    return whole >= -0x1p63 && whole < 0x1p63
        ? range.fit((long) whole, failures)
        : failures.fail(Failure.OVERFLOW);
  }

  /** The room in which each row's float becomes a decimal. */
  record Conversion(ShortestDecimal shortest, Wide result) {
    static Conversion of(Binding unused) {
      return new Conversion(new ShortestDecimal(), new Wide());
    }
  }

  /** Rounds the shortest decimal that stands for the float, so that 1.005 is a tie. */
  @ScalarFunction("cast(float) -> decimal")
  static Wide floatToDecimal(
      double value, Scales scales, Reals reals, Conversion conversion, Failures failures) {
    Wide result = conversion.result();
    if (!Double.isFinite(value)) {
      return result.set(failures.fail(Failure.OVERFLOW));
    }
    double scaled = value * PowersOfTen.asDouble(scales.result());
    if (!reals.argument() && isClearOfTie(scaled)) {
      return scales.fit(result.set((long) Math.rint(scaled)), scales.result(), failures);
    }
    ShortestDecimal shortest = conversion.shortest();
    shortest.read(value, reals.argument());
    return scales.fit(
        result.set(value < 0 ? -shortest.digits() : shortest.digits()), shortest.scale(), failures);
  }

  @ScalarFunction("cast(boolean) -> int")
  static long booleanToInteger(boolean value) {
    return value ? 1 : 0;
  }

  @ScalarFunction("cast(boolean) -> decimal")
  static Wide booleanToDecimal(boolean value, Scales scales, Failures failures) {
    return scales.fit(new Wide().set(value ? 1 : 0), 0, failures);
  }

  @ScalarFunction("cast(boolean) -> float")
  static double booleanToFloat(boolean value) {
    return value ? 1 : 0;
  }

  @ScalarFunction({"cast(int) -> boolean", "cast(decimal) -> boolean"})
  static boolean exactToBoolean(Wide value) {
    return value.signum() != 0;
  }

  @ScalarFunction("cast(float) -> boolean")
  static boolean floatToBoolean(double value) {
    return value != 0;
  }

  /** Whether a scaled double has the same nearest whole number as the digits that it stands for. */
  public static boolean isClearOfTie(double scaled) {
    return Math.abs(scaled) < SAFELY_SCALED && Math.abs(scaled - Math.rint(scaled)) < CLEAR_OF_TIE;
  }

  public static long narrow(Wide value, LongRange range, Failures failures) {
    return value.isNarrow()
        ? range.fit(value.low(), failures)
        : range.overflow(value.low(), value.high() < 0, failures);
  }
}
