package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators on dates, times, timestamps and intervals. */
final class DatetimeArithmetic {
  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

  private DatetimeArithmetic() {}

  static boolean handles(RexNode operand) {
    Family family = Family.of(operand);
    return family.hasDate() || family.isInterval() || family == Family.TIME;
  }

  static RexNode apply(Arithmetic operator, RexNode left, RexNode right) {
    boolean leftIsInterval = Family.of(left).isInterval();
    RexNode result =
        switch (operator) {
          case ADD -> rank(right) > rank(left) ? add(right, left) : add(left, right);
          case SUBTRACT ->
              subtract(
                  Coercion.resolve(left, right.getType()), Coercion.resolve(right, left.getType()));
          case MULTIPLY -> leftIsInterval ? multiply(right, left) : multiply(left, right);
          case DIVIDE -> leftIsInterval && isNumber(right) ? Intervals.divide(left, right) : null;
          case MODULUS -> null;
        };
    if (result == null) {
      throw operator.undefinedFor(left, right);
    }
    return result;
  }

  /** A date or timestamp as a timestamp of microseconds or finer. */
  static RexNode withMicroseconds(RexNode value) {
    RelDataType type = value.getType();
    return Coercion.convert(
        value,
        Types.timestamp(Math.max(type.getPrecision(), Types.MICROSECONDS), Types.isZoned(type)));
  }

  /** Calls one of our functions that give the interval between two timestamps. */
  static RexNode between(String function, RexNode end, RexNode start, RexNode... others) {
    List<RexNode> ends =
        Coercion.unify(List.of(withMicroseconds(end), withMicroseconds(start)), "-");
    return Extension.NARROWS
        .function(function)
        .call(
            Types.interval(ends.getFirst().getType().getPrecision()),
            Stream.concat(ends.stream(), Stream.of(others)).toList());
  }

  /** Of the two operands of a sum, the higher is the one that is moved. */
  private static int rank(RexNode operand) {
    Family family = Family.of(operand);
    return family.hasDate() ? 3 : family == Family.TIME ? 2 : family.isInterval() ? 1 : 0;
  }

  private static @Nullable RexNode add(RexNode left, RexNode right) {
    RexNode amount =
        Family.of(left).hasDate() && Family.of(right) == Family.TIME
            ? Intervals.ofTime(right)
            : Coercion.resolve(
                right, Family.of(left) == Family.DATE ? Types.INTEGER : Types.INTERVAL);
    return Family.of(left).isInterval() && Family.of(amount).isInterval()
        ? Intervals.add(left, amount)
        : shift(Arithmetic.ADD, left, amount);
  }

  private static @Nullable RexNode subtract(RexNode left, RexNode right) {
    if (Family.of(left) == Family.DATE && Family.of(right) == Family.DATE) {
      return Extension.NARROWS.function("days_between").call(Types.INTEGER, left, right);
    }
    if (Family.of(left).hasDate() && Family.of(right).hasDate()) {
      return between("timestamp_difference", left, right);
    }
    if (Family.of(right) == Family.TIME && handles(left)) {
      RexNode start = Family.of(left) == Family.TIME ? Intervals.ofTime(left) : left;
      return subtract(start, Intervals.ofTime(right));
    }
    return Family.of(left).isInterval() && Family.of(right).isInterval()
        ? Intervals.add(left, Arithmetic.negate(right))
        : shift(Arithmetic.SUBTRACT, left, right);
  }

  private static @Nullable RexNode multiply(RexNode factor, RexNode interval) {
    return Family.of(interval).isInterval() && isNumber(factor)
        ? Intervals.multiply(factor, interval)
        : null;
  }

  private static boolean isNumber(RexNode operand) {
    return Family.of(operand).isNumber() || Coercion.isUntyped(operand);
  }

  private static @Nullable RexNode shift(Arithmetic direction, RexNode start, RexNode amount) {
    Family family = Family.of(start);
    if (family == Family.DATE && Family.of(amount) == Family.INTEGER) {
      return addDays(direction, start, Coercion.convert(amount, Types.INTEGER));
    }
    if (!Family.of(amount).isInterval() || !(family.hasDate() || family == Family.TIME)) {
      return null;
    }
    int precision = Math.max(start.getType().getPrecision(), amount.getType().getScale());
    precision = Math.max(precision, Types.MICROSECONDS);
    RelDataType type =
        family == Family.TIME
            ? Types.time(precision)
            : Types.timestamp(precision, Types.isZoned(start.getType()));
    if (TimeZones.affects(type) && !Intervals.isOnlyTime(amount)) {
      return Extension.NARROWS
          .function(direction.functionName())
          .call(
              type,
              Coercion.convert(start, type),
              Coercion.convert(amount, Types.interval(precision)),
              TimeZones.sessionName());
    }
    List<RexNode> parts =
        family == Family.TIME ? List.of() : Intervals.standardParts(amount, precision);
    if (parts.isEmpty()) {
      return Extension.NARROWS
          .function(direction.functionName())
          .call(
              type,
              Coercion.convert(start, type),
              Coercion.convert(amount, Types.interval(precision)));
    }
    RexNode result = start;
    for (RexNode part : parts) {
      RexNode date = Family.of(result) == Family.DATE ? shiftDate(direction, result, part) : null;
      result = date != null ? date : shiftByPart(direction, Coercion.convert(result, type), part);
    }
    // Even a date gives a timestamp, as in PostgreSQL; a comparison drops this cast again.
    return Coercion.convert(result, type);
  }

  private static RexNode shiftByPart(Arithmetic direction, RexNode timestamp, RexNode part) {
    SubstraitFunction function = Extension.DATETIME.function(direction.functionName());
    RelDataType type = timestamp.getType();
    if (Family.of(part) == Family.DAY_INTERVAL) {
      return function.call(
          type, timestamp, Coercion.convert(part, Types.dayInterval(type.getPrecision())));
    }
    return Types.isZoned(type)
        ? function.call(type, timestamp, part, TimeZones.utc())
        : function.call(type, timestamp, part);
  }

  /** Null unless the result is known to be a midnight. */
  private static @Nullable RexNode shiftDate(Arithmetic direction, RexNode date, RexNode part) {
    if (Family.of(part) == Family.MONTH_INTERVAL) {
      return Extension.DATETIME.function(direction.functionName()).call(Types.DATE, date, part);
    }
    if (part instanceof RexLiteral literal) {
      BigDecimal[] daysAndRest = Literals.numberOf(literal).divideAndRemainder(SECONDS_PER_DAY);
      if (daysAndRest[1].signum() == 0) {
        return addDays(direction, date, Literals.integer(daysAndRest[0].intValueExact()));
      }
    }
    return null;
  }

  private static RexNode addDays(Arithmetic direction, RexNode date, RexNode days) {
    return Extension.NARROWS
        .function("add_days")
        .call(Types.DATE, date, direction == Arithmetic.ADD ? days : Arithmetic.negate(days));
  }
}
