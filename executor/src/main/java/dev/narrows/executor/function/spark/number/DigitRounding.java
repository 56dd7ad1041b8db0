package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Rounding;
import dev.narrows.generator.ScalarFunction;

/** Rounds a float by the digits that Java prints for its double, so that 1.005 is a tie. */
final class DigitRounding {
  /** No double has a digit further from the point. */
  private static final int MAX_PLACES = 400;

  private DigitRounding() {}

  /** A result of zero has no sign. */
  @ScalarFunction(
      value = "spark_round(float, i32) -> float",
      options = {"rounding: TIE_AWAY_FROM_ZERO, TIE_TO_EVEN", JavaDigits.OPTION})
  static double round(
      double value, long places, Rounding rounding, NumberCasts.Reals reals, JavaDigits digits) {
    if (!Double.isFinite(value)) {
      return value;
    }
    int kept = Math.clamp(places, -MAX_PLACES, MAX_PLACES);
    Wide unscaled = digits.unscaled();
    double scaled = kept >= 0 ? value * PowersOfTen.asDouble(kept) : Double.NaN;
    if (NumberCasts.isClearOfTie(scaled)) {
      unscaled.set((long) Math.rint(scaled));
    } else {
      digits.read(value, false);
      if (digits.scale() <= kept) {
        return value + 0.0;
      }
      rounding.dropDigits(unscaled, digits.scale() - kept);
    }
    return NumberCasts.nearestFloat(unscaled, kept, reals.result());
  }
}
