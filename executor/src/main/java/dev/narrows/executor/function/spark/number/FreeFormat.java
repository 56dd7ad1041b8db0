package dev.narrows.executor.function.spark.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The digits of Steele and White's free-format printing, as Java had it before version 19: at least
 * two, and with the same margin on both sides of the number. It is for very large and tiny floats.
 */
final class FreeFormat {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  /** From here on, a number just halfway to the next float counts as this one. */
  private static final double FIRST_WITH_CLOSED_MARGIN = 1e26;

  private FreeFormat() {}

  static BigDecimal digitsOf(double magnitude, boolean real) {
    BigDecimal exact = new BigDecimal(magnitude);
    BigDecimal margin = margin(magnitude, real);
    for (int count = 2; ; count++) {
      BigDecimal below = exact.round(new MathContext(count, RoundingMode.DOWN));
      BigDecimal above = exact.round(new MathContext(count, RoundingMode.UP));
      int excess = above.subtract(exact).compareTo(margin);
      boolean belowSuits = exact.subtract(below).compareTo(margin) < 0;
      boolean aboveSuits = excess < 0 || (excess == 0 && magnitude >= FIRST_WITH_CLOSED_MARGIN);
      if (belowSuits && aboveSuits) {
        return exact.round(new MathContext(count, RoundingMode.HALF_EVEN));
      }
      if (belowSuits || aboveSuits) {
        return belowSuits ? below : above;
      }
    }
  }

  /** Half the way to the next float, or a quarter for a power of two. */
  private static BigDecimal margin(double magnitude, boolean real) {
    double step = real ? Math.ulp((float) magnitude) : Math.ulp(magnitude);
    BigDecimal half = new BigDecimal(step).multiply(HALF);
    return Long.bitCount((long) (magnitude / step)) == 1 ? half.multiply(HALF) : half;
  }
}
