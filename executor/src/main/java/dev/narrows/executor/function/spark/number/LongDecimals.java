package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.generator.ScalarFunction;
import java.math.MathContext;

/**
 * The signs of decimals that may have more than 34 digits. Spark rounds such a value as it negates
 * it, unless it came from a literal.
 */
final class LongDecimals {
  private static final int KEPT_DIGITS = MathContext.DECIMAL128.getPrecision();

  private LongDecimals() {}

  @ScalarFunction("spark_negate(decimal) -> decimal")
  static Wide negate(Wide value) {
    if (!value.isSmallerThan(PowersOfTen.asWide(KEPT_DIGITS))
        && value.toBigDecimal(0).stripTrailingZeros().precision() > KEPT_DIGITS) {
      throw QueryException.unsupported("Negating a decimal of more than 34 digits");
    }
    return value.negate();
  }

  @ScalarFunction("spark_abs(decimal) -> decimal")
  static Wide abs(Wide value) {
    return value.signum() < 0 ? negate(value) : value;
  }
}
