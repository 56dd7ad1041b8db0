package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.ShortestDecimal;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Rounding;
import java.math.BigDecimal;

/**
 * The decimal digits that Java prints for a finite float. Since Java 19 they are the fewest that
 * stand for it. Before that, some large and some tiny numbers got others.
 */
public final class JavaDigits {
  public static final String OPTION = "float_digits: SHORTEST, JAVA_17";

  private static final double LOG10_OF_TWO = Math.log10(2);

  /** The powers of two from here on have so few digits that all are printed. */
  private static final double LEAST_SHORT_POWER = 0x1p-8;

  private final ShortestDecimal shortest = new ShortestDecimal();
  private final Wide unscaled = new Wide();
  private final boolean beforeJava19;
  private int scale;

  private JavaDigits(boolean beforeJava19) {
    this.beforeJava19 = beforeJava19;
  }

  public static JavaDigits of(Binding binding) {
    return new JavaDigits(binding.hasOption("float_digits", "JAVA_17"));
  }

  /** Always the same object. After reading, it has the sign, and no zeros at the end. */
  public Wide unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  public void read(double value, boolean real) {
    double magnitude = Math.abs(value);
    int precision = real ? Float.PRECISION : Double.PRECISION;
    int exponent = Math.getExponent(magnitude);
    if (!beforeJava19 || (exponent < precision && !isTinyAndSpecial(magnitude, real))) {
      shortest.read(magnitude, real);
      unscaled.set(shortest.digits());
      scale = shortest.scale();
    } else if (exponent >= precision && exponent < Long.SIZE - 1) {
      readWhole((long) magnitude, exponent - precision - 1);
    } else {
      BigDecimal digits = FreeFormat.digitsOf(magnitude, real).stripTrailingZeros();
      unscaled.set(digits.unscaledValue());
      scale = digits.scale();
    }
    if (value < 0) {
      unscaled.negate();
    }
  }

  /** Whether it is subnormal, or a power of two, whose lower neighbour is nearer than the upper. */
  private static boolean isTinyAndSpecial(double magnitude, boolean real) {
    return magnitude < LEAST_SHORT_POWER
        && magnitude != 0
        && (magnitude < (real ? Float.MIN_NORMAL : Double.MIN_NORMAL)
            || Double.doubleToRawLongBits(magnitude) << -(Double.PRECISION - 1) == 0);
  }

  /** A number that a long holds kept all its digits, but for those within the idle bits. */
  private void readWhole(long whole, int idleBits) {
    int dropped = (int) (Math.max(0, idleBits) * LOG10_OF_TWO);
    long digits = Rounding.TIE_AWAY_FROM_ZERO.dropDigits(unscaled.set(whole), dropped).low();
    for (scale = -dropped; digits % 10 == 0; scale--) {
      digits /= 10;
    }
    unscaled.set(digits);
  }
}
