package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;

/** Rounding to whole numbers, or to so many digits after the point, which may be negative. */
final class RoundingFunctions {
  // Doubles from here on are whole numbers.
  private static final double FIRST_WITHOUT_FRACTION = 0x1p52;
  private static final int DOUBLE_DIGITS_LIMIT = 400;

  private RoundingFunctions() {}

  @ScalarFunction({"ceil(int) -> int", "floor(int) -> int"})
  static long whole(long value) {
    return value;
  }

  @ScalarFunction("ceil(float) -> float")
  static double ceilFloat(double value) {
    return Math.ceil(value);
  }

  @ScalarFunction("floor(float) -> float")
  static double floorFloat(double value) {
    return Math.floor(value);
  }

  @ScalarFunction("ceil(decimal) -> decimal")
  static Wide ceilDecimal(Wide value, Scales scales, Failures failures) {
    return roundDecimal(value, 0, Rounding.CEILING, scales, failures);
  }

  @ScalarFunction("floor(decimal) -> decimal")
  static Wide floorDecimal(Wide value, Scales scales, Failures failures) {
    return roundDecimal(value, 0, Rounding.FLOOR, scales, failures);
  }

  @ScalarFunction(value = "round(decimal, i64) -> decimal", options = Rounding.OPTION)
  static Wide roundDecimal(
      Wide value, long digits, Rounding rounding, Scales scales, Failures failures) {
    int kept = Math.clamp(digits, -2 * Type.Decimal.MAX_PRECISION, scales.result());
    if (kept >= scales.left()) {
      return scales.fit(value, scales.left(), failures);
    }
    return scales.fit(rounding.dropDigits(value, scales.left() - kept), kept, failures);
  }

  @ScalarFunction(
      value = "round(int, i64) -> int",
      options = {Rounding.OPTION, LongRange.OVERFLOW})
  static long roundInteger(
      Wide value,
      long digits,
      Rounding rounding,
      Scales scales,
      LongRange range,
      Failures failures) {
    return NumberCasts.narrow(
        roundDecimal(value, digits, rounding, scales, failures), range, failures);
  }

  @ScalarFunction(value = "round(float, i64) -> float", options = Rounding.OPTION)
  static double roundFloat(double value, long digits, Rounding rounding) {
    int kept = Math.clamp(digits, -DOUBLE_DIGITS_LIMIT, DOUBLE_DIGITS_LIMIT);
    double power = PowersOfTen.asDouble(Math.abs(kept));
    double scaled = kept >= 0 ? value * power : value / power;
    if (!(Math.abs(scaled) < FIRST_WITHOUT_FRACTION)) {
      return value;
    }
    double rounded = rounding.round(scaled);
    return rounded == 0 ? rounded : kept >= 0 ? rounded / power : rounded * power;
  }
}
