package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;
import java.util.Objects;

/** Substrait's ways to round. */
public enum Rounding {
  TIE_AWAY_FROM_ZERO,
  TIE_TO_EVEN,
  TIE_TO_ODD,
  TIE_TOWARDS_ZERO,
  TIE_UP,
  TIE_DOWN,
  TRUNCATE,
  AWAY_FROM_ZERO,
  CEILING,
  FLOOR;

  public static final String OPTION =
      "rounding: TIE_AWAY_FROM_ZERO, TIE_TO_EVEN, TIE_TO_ODD, TIE_TOWARDS_ZERO, TIE_UP, TIE_DOWN,"
          + " TRUNCATE, AWAY_FROM_ZERO, CEILING, FLOOR";

  /** Adding a whole half would carry the double just under a half up to one. */
  private static final double JUST_UNDER_HALF = Math.nextDown(0.5);

  public static Rounding of(Binding binding) {
    return valueOf(Objects.requireNonNull(binding.options().get("rounding")));
  }

  /** To a whole number. */
  double round(double value) {
    // The usual two need no branch on the value.
    if (this == TIE_TO_EVEN) {
      return Math.rint(value);
    }
    double magnitude = Math.abs(value);
    if (this == TIE_AWAY_FROM_ZERO) {
      return Math.copySign(Math.floor(magnitude + JUST_UNDER_HALF), value);
    }
    double whole = Math.floor(magnitude);
    double fraction = magnitude - whole;
    boolean away =
        fraction > 0 && goesAway(value < 0, Double.compare(fraction, 0.5), ((long) whole & 1) != 0);
    return Math.copySign(away ? whole + 1 : whole, value);
  }

  /** Divides by a positive number. */
  public Wide divide(Wide value, long divisor) {
    boolean negative = value.high() < 0;
    boolean wasNarrow = value.isNarrow();
    long remainder = value.divide(divisor);
    if (this == TIE_AWAY_FROM_ZERO && wasNarrow) {
      // The usual case, without a branch on the remainder.
      long carry = (divisor - 1 - remainder - remainder) >>> 63;
      return value.set(negative ? value.low() - carry : value.low() + carry);
    }
    if (remainder != 0
        && goesAway(
            negative, Long.compare(remainder, divisor - remainder), (value.low() & 1) != 0)) {
      value.step(negative);
    }
    return value;
  }

  /** Divides by ten to the power of any positive number. */
  public Wide dropDigits(Wide value, long digits) {
    int step = PowersOfTen.MAX_LONG_EXPONENT;
    if (digits <= step) {
      return divide(value, PowersOfTen.asLong((int) digits));
    }
    // Of the lowest digits it only matters whether any is set, which one odd digit can remember.
    boolean negative = value.high() < 0;
    if (value.divide(PowersOfTen.asLong(step - 1)) != 0 && (value.low() & 1) == 0) {
      value.step(negative);
    }
    return dropDigits(value, Math.min(digits, 2L * Type.Decimal.MAX_PRECISION) - (step - 1));
  }

  /** For an inexact quotient, given how its fraction compares with a half. */
  private boolean goesAway(boolean negative, int versusHalf, boolean odd) {
    return switch (this) {
      case TIE_AWAY_FROM_ZERO -> versusHalf >= 0;
      case TIE_TO_EVEN -> versusHalf > 0 || (versusHalf == 0 && odd);
      case TIE_TO_ODD -> versusHalf > 0 || (versusHalf == 0 && !odd);
      case TIE_TOWARDS_ZERO -> versusHalf > 0;
      case TIE_UP -> versusHalf > 0 || (versusHalf == 0 && !negative);
      case TIE_DOWN -> versusHalf > 0 || (versusHalf == 0 && negative);
      case TRUNCATE -> false;
      case AWAY_FROM_ZERO -> true;
      case CEILING -> !negative;
      case FLOOR -> negative;
    };
  }
}
