package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.math.BigInteger;

/** What a total that does not fit its type gives. */
public enum Overflow {
  ERROR,
  /** The nearest value that fits. */
  SATURATE,
  /** Its lowest bits, or its lowest digits if it is a decimal. */
  SILENT,
  /** Only for a sum or an average of decimals. */
  NULL;

  /** The type is that of an integer or a decimal. */
  Value fit(BigInteger total, Type type) {
    BigInteger bound =
        type instanceof Type.Decimal decimal
            ? BigInteger.TEN.pow(decimal.precision())
            : BigInteger.ONE.shiftLeft(bits(type) - 1);
    BigInteger greatest = bound.subtract(BigInteger.ONE);
    BigInteger least = type.isInteger() ? bound.negate() : greatest.negate();
    BigInteger nearest = total.min(greatest).max(least);
    if (nearest.equals(total)) {
      return Value.of(total);
    }
    return switch (this) {
      case ERROR -> throw error(type);
      case NULL -> Value.NULL;
      case SATURATE -> Value.of(nearest);
      case SILENT ->
          Value.of(
              type.isInteger()
                  ? total.add(bound).mod(bound.shiftLeft(1)).subtract(bound)
                  : total.remainder(bound));
    };
  }

  static QueryException error(Type type) {
    return new QueryException(
        ErrorCode.OUT_OF_RANGE,
        "An aggregate's result does not fit " + type + ". Cast its argument to a wider type.");
  }

  private static int bits(Type integer) {
    return switch (integer) {
      case Type.Simple.TINYINT -> Byte.SIZE;
      case Type.Simple.SMALLINT -> Short.SIZE;
      case Type.Simple.INTEGER -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }
}
