package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.IntervalParts;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.TypeConversion;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import io.substrait.proto.Expression.Literal;
import io.substrait.util.DecimalUtil;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * The value of a parameter, as a literal of the type that the client gave it. Text is untyped, as a
 * quoted literal is.
 */
public final class ParameterValues {
  private static final int DECIMAL_BYTES = 16;
  private static final int LAST_YEAR = 9999;

  private ParameterValues() {}

  public static RexNode of(Literal value) {
    try {
      return convert(value);
    } catch (DateTimeException | ArithmeticException _) {
      throw Fault.invalid("the value of a parameter is out of range");
    }
  }

  private static RexNode convert(Literal value) {
    return switch (value.getLiteralTypeCase()) {
      case NULL -> Literals.nullOf(TypeConversion.of(value.getNull()));
      case BOOLEAN -> value.getBoolean() ? Literals.TRUE : Literals.FALSE;
      case I8 -> integer(value.getI8(), Types.TINYINT);
      case I16 -> integer(value.getI16(), Types.SMALLINT);
      case I32 -> integer(value.getI32(), Types.INTEGER);
      case I64 -> integer(value.getI64(), Types.BIGINT);
      case FP32 -> Literals.approximate(value.getFp32(), Types.REAL);
      case FP64 -> Literals.approximate(value.getFp64(), Types.DOUBLE);
      case DECIMAL -> decimal(value.getDecimal());
      case STRING -> Literals.text(value.getString());
      case BINARY -> Literals.binary(value.getBinary().toByteArray());
      case UUID -> Literals.uuid(value.getUuid().toByteArray());
      case DATE -> Literals.date(sinceEpoch(Duration.ofDays(value.getDate())).toLocalDate());
      case PRECISION_TIME -> {
        Literal.PrecisionTime time = value.getPrecisionTime();
        yield Literals.time(
            LocalTime.ofNanoOfDay(elapsed(time.getValue(), time.getPrecision()).toNanos()),
            Types.time(time.getPrecision()));
      }
      case PRECISION_TIMESTAMP -> timestamp(value.getPrecisionTimestamp(), false);
      case PRECISION_TIMESTAMP_TZ -> timestamp(value.getPrecisionTimestampTz(), true);
      case INTERVAL_COMPOUND ->
          interval(
              value.getIntervalCompound().getIntervalYearToMonth(),
              value.getIntervalCompound().getIntervalDayToSecond());
      case INTERVAL_YEAR_TO_MONTH ->
          interval(
              value.getIntervalYearToMonth(), Literal.IntervalDayToSecond.getDefaultInstance());
      case INTERVAL_DAY_TO_SECOND ->
          interval(
              Literal.IntervalYearToMonth.getDefaultInstance(), value.getIntervalDayToSecond());
      case LIST ->
          NestedValues.list(
              value.getList().getValuesList().stream().map(ParameterValues::convert).toList());
      case EMPTY_LIST ->
          Casts.cast(
              Literals.text("{}"),
              NestedTypes.list(TypeConversion.of(value.getEmptyList().getType())));
      default -> throw Fault.unsupported("a parameter of the type " + value.getLiteralTypeCase());
    };
  }

  private static RexNode integer(long value, RelDataType type) {
    return Literals.exact(BigDecimal.valueOf(value), type);
  }

  /** It has just the digits that it needs, so that a wide type leaves room for arithmetic. */
  private static RexNode decimal(Literal.Decimal decimal) {
    return LiteralTypes.fractional(
        DecimalUtil.getBigDecimalFromBytes(
            decimal.getValue().toByteArray(), decimal.getScale(), DECIMAL_BYTES));
  }

  private static RexNode timestamp(Literal.PrecisionTimestamp timestamp, boolean zoned) {
    return Literals.timestamp(
        sinceEpoch(elapsed(timestamp.getValue(), timestamp.getPrecision())),
        Types.timestamp(timestamp.getPrecision(), zoned));
  }

  private static RexNode interval(
      Literal.IntervalYearToMonth months, Literal.IntervalDayToSecond rest) {
    Duration time =
        elapsed(rest.getSubseconds(), rest.getPrecision()).plusSeconds(rest.getSeconds());
    boolean hasNanoseconds = time.toNanosPart() % 1000 != 0;
    return Literals.interval(
        new IntervalParts(months.getYears() * 12L + months.getMonths(), rest.getDays(), time),
        hasNanoseconds ? Types.NANOSECONDS : Types.MICROSECONDS);
  }

  private static LocalDateTime sinceEpoch(Duration elapsed) {
    LocalDateTime time = LocalDate.EPOCH.atStartOfDay().plus(elapsed);
    if (time.getYear() < 1 || time.getYear() > LAST_YEAR) {
      throw Fault.unsupported("a parameter outside the years 1 to " + LAST_YEAR);
    }
    return time;
  }

  private static Duration elapsed(long units, int precision) {
    return Duration.ofNanos(Math.powExact(10L, Types.NANOSECONDS - precision)).multipliedBy(units);
  }
}
