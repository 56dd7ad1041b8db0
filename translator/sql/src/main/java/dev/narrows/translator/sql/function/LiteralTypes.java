package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/** Chooses and changes the types of literals. */
public final class LiteralTypes {
  /** The years that 64 bits of nanoseconds span in full. */
  private static final int FIRST_NANOSECOND_YEAR = 1678;

  private static final int LAST_NANOSECOND_YEAR = 2261;

  private LiteralTypes() {}

  /** A whole number: an integer or a bigint, if it fits. */
  public static RexLiteral whole(BigDecimal value) {
    if (fits(value, Types.INTEGER)) {
      return Literals.exact(value, Types.INTEGER);
    }
    return fits(value, Types.BIGINT) ? Literals.exact(value, Types.BIGINT) : fractional(value);
  }

  /** A decimal with just the digits that are written, or a double if those are too many. */
  public static RexLiteral fractional(BigDecimal value) {
    long wholeDigits = Math.max(0, (long) value.precision() - value.scale());
    int scale = Math.max(0, value.scale());
    if (wholeDigits + scale <= Types.MAX_PRECISION) {
      return Literals.exact(value, Types.decimalWithRoom((int) wholeDigits, scale));
    }
    double approximation = value.doubleValue();
    if (Double.isInfinite(approximation) || (approximation == 0 && value.signum() != 0)) {
      throw Fault.invalid("the number " + value + " is out of range");
    }
    return Literals.approximate(approximation, Types.DOUBLE);
  }

  /** The same value in another type, or null if that would take a real cast. */
  static @Nullable RexLiteral retype(RexLiteral literal, RelDataType type) {
    Family from = Family.of(literal);
    Family to = Family.of(type);
    if (Types.same(literal.getType(), type)) {
      return literal;
    }
    if (literal.isNull()) {
      return from == to || (from.isNumber() && to.isNumber()) ? Literals.nullOf(type) : null;
    }
    if (from.isExact() && to.isExact()) {
      BigDecimal value = Literals.numberOf(literal);
      return fits(value, type) ? Literals.exact(value, type) : null;
    }
    if (from.isExact() && to == Family.FLOAT && !Types.same(type, Types.REAL)) {
      return Literals.approximate(Literals.numberOf(literal).doubleValue(), type);
    }
    if (from.hasDate() && to.hasDate()) {
      LocalDateTime value = ZonedLiterals.valueAs(type, literal);
      return DatetimeLiterals.hasLiteral(value.toLocalDate()) ? retype(value, type) : null;
    }
    if (from == Family.TIME && to == Family.TIME) {
      LocalTime time = Literals.timeOf(literal);
      return fractionalDigits(time) <= type.getPrecision() ? Literals.time(time, type) : null;
    }
    if (from == Family.INTERVAL && to == from && literal.getType().getScale() <= type.getScale()) {
      return Literals.interval(Literals.intervalOf(literal), type.getScale());
    }
    return null;
  }

  static @Nullable RexLiteral retype(LocalDateTime value, RelDataType type) {
    if (Family.of(type) == Family.DATE) {
      return value.toLocalTime().equals(LocalTime.MIDNIGHT)
          ? Literals.date(value.toLocalDate())
          : null;
    }
    boolean isInRange =
        type.getPrecision() <= Types.MICROSECONDS
            || (value.getYear() >= FIRST_NANOSECOND_YEAR
                && value.getYear() <= LAST_NANOSECOND_YEAR);
    return isInRange && fractionalDigits(value.toLocalTime()) <= type.getPrecision()
        ? Literals.timestamp(value, type)
        : null;
  }

  static boolean fits(BigDecimal value, RelDataType exact) {
    if (value.stripTrailingZeros().scale() > exact.getScale()) {
      return false;
    }
    return switch (exact.getSqlTypeName()) {
      case TINYINT -> value.toBigInteger().bitLength() < Byte.SIZE;
      case SMALLINT -> value.toBigInteger().bitLength() < Short.SIZE;
      case INTEGER -> value.toBigInteger().bitLength() < Integer.SIZE;
      case BIGINT -> value.toBigInteger().bitLength() < Long.SIZE;
      default ->
          value.signum() == 0 || value.precision() - value.scale() <= Types.wholeDigits(exact);
    };
  }

  private static int fractionalDigits(LocalTime time) {
    return BigDecimal.valueOf(time.toNanoOfDay(), Types.NANOSECONDS).stripTrailingZeros().scale();
  }
}
