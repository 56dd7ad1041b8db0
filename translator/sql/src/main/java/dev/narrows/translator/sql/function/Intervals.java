package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.extensions.text.IntervalParts;
import dev.narrows.extensions.text.IntervalText;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Arithmetic among intervals, and intervals as numbers. */
public final class Intervals {
  private static final SubstraitFunction MULTIPLY = Extension.NARROWS.function("multiply");
  private static final int DAYS_PER_MONTH = 30;

  /** The parameters of make_interval. */
  public static final List<String> PARTS =
      List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

  private Intervals() {}

  /** So many of a unit. */
  public static RexNode of(RexNode amount, DatetimeUnit unit) {
    int precision = unit == DatetimeUnit.NANOSECOND ? Types.NANOSECONDS : Types.MICROSECONDS;
    return multiply(amount, Literals.interval(IntervalParts.of(BigDecimal.ONE, unit), precision));
  }

  /** A cast to {@code interval day to hour} or its like, which drops the finer fields. */
  public static RexNode qualified(RexNode value, IntervalText.Qualifier qualifier, int precision) {
    RelDataType type = Types.interval(precision);
    RexNode interval =
        value instanceof RexLiteral literal && Coercion.isUntyped(literal) && !literal.isNull()
            ? LiteralText.interval(Literals.textOf(literal), qualifier, type)
            : Casts.cast(value, type);
    return qualifier.last() == DatetimeUnit.SECOND || isWhole(interval, qualifier.last())
        ? interval
        : truncate(interval, qualifier.last());
  }

  static RexNode require(RexNode value, String user) {
    return Family.of(value) == Family.INTERVAL
        ? value
        : Coercion.require(
            Family.of(value) == Family.TIME ? ofTime(value) : value, Types.INTERVAL, user);
  }

  static RexNode ofTime(RexNode time) {
    return Expressions.cast(
        time, Types.interval(Math.max(time.getType().getPrecision(), Types.MICROSECONDS)));
  }

  static RexNode make(List<RexNode> amounts) {
    RexNode sum = Literals.interval(IntervalParts.ZERO, Types.MICROSECONDS);
    for (int index = 0; index < amounts.size(); index++) {
      DatetimeUnit unit = DatetimeUnit.named(PARTS.get(index)).orElseThrow();
      RelDataType type = unit == DatetimeUnit.SECOND ? Types.DOUBLE : Types.BIGINT;
      sum = add(sum, of(Coercion.require(amounts.get(index), type, "make_interval"), unit));
    }
    return sum;
  }

  static RexNode add(RexNode left, RexNode right) {
    List<RexNode> intervals = Coercion.unify(List.of(left, right), "+");
    return Extension.NARROWS
        .function("add_intervals")
        .call(intervals.getFirst().getType(), intervals);
  }

  static RexNode multiply(RexNode factor, RexNode interval) {
    RexNode number = Coercion.requireNumber(factor, "*");
    RelDataType type = Family.of(number) == Family.INTEGER ? Types.BIGINT : Types.DOUBLE;
    return MULTIPLY.call(interval.getType(), Coercion.convert(number, type), interval);
  }

  static RexNode divide(RexNode interval, RexNode divisor) {
    return Extension.NARROWS
        .function("divide")
        .call(interval.getType(), interval, Coercion.require(divisor, Types.DOUBLE, "/"));
  }

  static RexNode justify(String function, RexNode value) {
    RexNode interval = require(value, function);
    return Extension.NARROWS.function(function).call(interval.getType(), interval);
  }

  static RexNode truncate(RexNode interval, DatetimeUnit unit) {
    return Extension.NARROWS
        .function("date_trunc")
        .withEnumArguments(unit.name())
        .call(interval.getType(), interval);
  }

  /** One of the components that our extension's extract has for intervals. */
  static RexNode part(RexNode interval, String component) {
    return Extension.NARROWS
        .function("extract")
        .withEnumArguments(component)
        .call(Types.BIGINT, interval);
  }

  /** Adds intervals up part by part, given how to add up integers. */
  static RexNode sum(RexNode interval, UnaryOperator<RexNode> sumOfIntegers) {
    RexNode total =
        Stream.of(
                DatetimeUnit.MONTH, DatetimeUnit.DAY, DatetimeUnit.SECOND, DatetimeUnit.NANOSECOND)
            .map(
                unit ->
                    of(Casts.cast(sumOfIntegers.apply(all(interval, unit)), Types.BIGINT), unit))
            .reduce(Intervals::add)
            .orElseThrow();
    return Coercion.convert(total, interval.getType());
  }

  /** The length of an interval, with 30 days to a month, and without any finer digits. */
  static RexNode microseconds(RexNode interval) {
    RexNode days =
        scaledSum(
            all(interval, DatetimeUnit.MONTH), DAYS_PER_MONTH, all(interval, DatetimeUnit.DAY));
    RexNode seconds = scaledSum(days, 86_400, all(interval, DatetimeUnit.SECOND));
    return scaledSum(seconds, 1_000_000, part(interval, "SUBSECOND"));
  }

  static RexNode scaledSum(RexNode larger, int factor, RexNode smaller) {
    return Arithmetic.ADD.apply(
        Arithmetic.MULTIPLY.apply(larger, Literals.integer(factor)), smaller);
  }

  /**
   * The interval as standard Substrait has it: one of months, one of days and time, or both. Empty
   * if it is neither a literal nor a whole multiple of one.
   */
  static List<RexNode> standardParts(RexNode interval, int precision) {
    if (interval instanceof RexLiteral literal && !literal.isNull()) {
      return standardParts(Literals.intervalOf(literal), precision);
    }
    List<RexNode> operands = Expressions.operandsOf(interval);
    if (!MULTIPLY.equals(Expressions.operationOf(interval))
        || Family.of(operands.getFirst()) != Family.INTEGER) {
      return List.of();
    }
    SubstraitFunction multiply = Extension.DATETIME.function("multiply");
    // A multiple may be more than the 292 years that 64 bits of nanoseconds hold.
    return standardParts(operands.getLast(), Math.min(precision, Types.MICROSECONDS)).stream()
        .map(part -> multiply.call(part.getType(), operands.getFirst(), part))
        .toList();
  }

  /** Whether it is known to have no months and no days, whose lengths depend on the zone. */
  static boolean isOnlyTime(RexNode interval) {
    if (interval instanceof RexLiteral literal && !literal.isNull()) {
      IntervalParts parts = Literals.intervalOf(literal);
      return parts.months() == 0 && parts.days() == 0;
    }
    return MULTIPLY.equals(Expressions.operationOf(interval))
        && isOnlyTime(Expressions.operandsOf(interval).getLast());
  }

  private static List<RexNode> standardParts(IntervalParts parts, int precision) {
    BigDecimal seconds = parts.seconds().add(BigDecimal.valueOf(parts.days() * 86_400));
    // Substrait's literals end at 10,000 years.
    if (Math.abs(parts.months()) > 120_000
        || seconds.abs().longValue() > (precision > Types.MICROSECONDS ? 9e9 : 3e11)
        || seconds.stripTrailingZeros().scale() > precision) {
      return List.of();
    }
    RexNode months = Literals.interval(BigDecimal.valueOf(parts.months()), Types.monthInterval());
    RexNode time = Literals.interval(seconds, Types.dayInterval(precision));
    if (parts.months() == 0) {
      return List.of(time);
    }
    return seconds.signum() == 0 ? List.of(months) : List.of(months, time);
  }

  private static RexNode all(RexNode interval, DatetimeUnit unit) {
    return part(interval, unit == DatetimeUnit.DAY ? "DAY" : "ALL_" + unit + "S");
  }

  /** Whether it is a literal that has nothing finer than the unit. */
  private static boolean isWhole(RexNode interval, DatetimeUnit unit) {
    if (!(interval instanceof RexLiteral literal) || literal.isNull()) {
      return false;
    }
    IntervalParts parts = Literals.intervalOf(literal);
    if (unit.isShorterThan(DatetimeUnit.DAY)) {
      long seconds = Duration.ofNanos(unit.nanoseconds()).toSeconds();
      return parts.time().toNanosPart() == 0 && parts.time().toSeconds() % seconds == 0;
    }
    return parts.time().isZero()
        && (unit == DatetimeUnit.DAY || (parts.days() == 0 && parts.months() % unit.months() == 0));
  }
}
