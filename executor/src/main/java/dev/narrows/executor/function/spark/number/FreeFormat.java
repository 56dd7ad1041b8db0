package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.error.QueryException;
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

  private static final double OVERFLOWS_FROM = 9e24;
  private static final double OVERFLOWS_TO = 8e25;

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
        requireNearest(magnitude, below, margin);
        return exact.round(new MathContext(count, RoundingMode.HALF_EVEN));
      }
      if (belowSuits || aboveSuits) {
        return belowSuits ? below : above;
      }
    }
  }

  /**
   * Given a choice, Java took the nearer number, except where its arithmetic overflowed, and for a
   * subnormal of which it misjudged the first digit's place.
   */
  private static void requireNearest(double magnitude, BigDecimal below, BigDecimal margin) {
    boolean mayOverflow =
        magnitude > OVERFLOWS_FROM
            && magnitude < OVERFLOWS_TO
            && margin.multiply(HALF).compareTo(below.ulp()) > 0;
    boolean nearsPowerOfTen =
        magnitude < 1 && below.precision() == 2 && below.unscaledValue().intValue() >= 90;
    if (mayOverflow || nearsPowerOfTen) {
      throw QueryException.unsupported("Printing " + magnitude + " as Java 17 does");
    }
  }

  /** Half the way to the next float, or a quarter for a power of two. */
  private static BigDecimal margin(double magnitude, boolean real) {
    double step = real ? Math.ulp((float) magnitude) : Math.ulp(magnitude);
    BigDecimal half = new BigDecimal(step).multiply(HALF);
    return Long.bitCount((long) (magnitude / step)) == 1 ? half.multiply(HALF) : half;
  }
}
