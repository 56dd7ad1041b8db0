package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** EXTRACT and date_part. */
public final class DatetimeFields {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private DatetimeFields() {}

  public static DatetimeUnit unit(RexNode unit) {
    String name = literalName(unit);
    return DatetimeUnit.named(name)
        .orElseThrow(() -> Fault.unsupported("the unit of time '" + name + "'"));
  }

  static RexNode extract(RexNode field, RexNode value) {
    return Coercion.toNumeric(extract(literalName(field), value));
  }

  static RexNode extract(String field, RexNode value) {
    RexNode source = Coercion.resolve(value, Types.TIMESTAMP);
    Family family = Family.of(source);
    DatetimeUnit unit = DatetimeUnit.named(field).orElse(null);
    RexNode result = null;
    if (field.equals("epoch") && DatetimeArithmetic.handles(source)) {
      result = epoch(family == Family.TIME ? Intervals.ofTime(source) : source);
    } else if (unit != null && unit.isShorterThan(DatetimeUnit.DAY)) {
      RexNode timed = family == Family.DATE ? Coercion.convert(source, Types.TIMESTAMP) : source;
      result = DatetimeArithmetic.handles(source) ? ofClock(unit, timed) : null;
    } else if (family.hasDate()) {
      result = unit != null ? ofCalendar(unit, source) : ofDate(field, source);
    } else if (family.isInterval() && unit != null) {
      result = ofInterval(unit, source);
    }
    if (result == null) {
      throw Fault.invalid("can't extract '" + field + "' from " + Types.name(source.getType()));
    }
    return result;
  }

  /** The seconds of the minute with their fraction, in whole units, as DuckDB's functions give. */
  static RexNode wholeUnitsOfMinute(DatetimeUnit unit, RexNode value) {
    if (unit == DatetimeUnit.SECOND && Family.of(value) == Family.TIMESTAMP) {
      return component(value, "SECOND");
    }
    RexNode microseconds = extract("microsecond", value);
    int divisor = (int) (unit.nanoseconds() / DatetimeUnit.MICROSECOND.nanoseconds());
    return Arithmetic.DIVIDE.apply(microseconds, Literals.integer(divisor));
  }

  private static RexNode epoch(RexNode source) {
    if (Expressions.isCallOf(source, "timestamp_difference")) {
      // The interval need not be made.
      List<RexNode> ends = Expressions.operandsOf(source);
      return movePointLeft(
          Timestamps.count(
              "units_elapsed", DatetimeUnit.MICROSECOND, ends.getLast(), ends.getFirst()),
          6);
    }
    return Family.of(source) == Family.DATE
        ? component(source, "UNIX_TIME")
        : movePointLeft(microseconds(source, "UNIX_TIME"), 6);
  }

  private static RexNode ofClock(DatetimeUnit unit, RexNode source) {
    return switch (unit) {
      case SECOND -> movePointLeft(microseconds(source, "SECOND"), 6);
      case MILLISECOND -> movePointLeft(microseconds(source, "SECOND"), 3);
      case MICROSECOND -> microseconds(source, "SECOND");
      case NANOSECOND -> {
        RexNode fine = Family.of(source) == Family.TIME ? Intervals.ofTime(source) : source;
        yield Intervals.scaledSum(
            microseconds(fine, "SECOND"), 1000, component(fine, "NANOSECOND"));
      }
      default -> component(source, unit.name());
    };
  }

  private static RexNode ofCalendar(DatetimeUnit unit, RexNode source) {
    return switch (unit) {
      case YEAR -> component(source, "YEAR");
      case WEEK -> component(source, "ISO_WEEK", "ONE");
      case DECADE, CENTURY, MILLENNIUM -> ofYears(unit, component(source, "YEAR"));
      default -> component(source, unit.name(), "ONE");
    };
  }

  /** There is a decade 0, but no such century or millennium. */
  private static RexNode ofYears(DatetimeUnit unit, RexNode year) {
    int years = unit.months() / 12;
    boolean isDecade = unit == DatetimeUnit.DECADE;
    return Logic.choose(
        List.of(Comparison.GREATER.apply(year, Literals.integer(0))),
        List.of(
            divide(isDecade ? year : plus(year, years - 1), years),
            divide(plus(year, isDecade ? 1 - years : -years), years)));
  }

  private static RexNode ofDate(String field, RexNode source) {
    return switch (field) {
      case "isoyear" -> component(source, "ISO_YEAR");
      case "dayofmonth" -> ofCalendar(DatetimeUnit.DAY, source);
      case "weekofyear" -> ofCalendar(DatetimeUnit.WEEK, source);
      case "yearweek" ->
          Intervals.scaledSum(
              component(source, "ISO_YEAR"), 100, ofCalendar(DatetimeUnit.WEEK, source));
      case "doy", "dayofyear" -> component(source, "DAY_OF_YEAR", "ONE");
      case "dow", "dayofweek", "weekday" -> component(source, "SUNDAY_DAY_OF_WEEK", "ZERO");
      case "isodow" -> component(source, "MONDAY_DAY_OF_WEEK", "ONE");
      case "julian" ->
          plus(divide(epoch(TimeZones.onWallClock(source)), 86_400), JULIAN_DAY_OF_1970);
      case "timezone", "timezone_hour", "timezone_minute" -> ofOffset(field, source);
      default -> throw Fault.unsupported("extracting '" + field + "'");
    };
  }

  private static RexNode ofOffset(String field, RexNode source) {
    // In UTC they are all zero.
    if (TimeZones.isUtc()) {
      RexNode instant = Coercion.convert(source, Types.timestamp(Types.MICROSECONDS, true));
      return component(instant, "TIMEZONE_OFFSET");
    }
    if (!Types.isZoned(source.getType())) {
      throw Fault.invalid("can't extract '" + field + "' from " + Types.name(source.getType()));
    }
    RexNode seconds = component(source, "TIMEZONE_OFFSET");
    return switch (field) {
      case "timezone_hour" -> divide(seconds, 3600);
      case "timezone_minute" -> Arithmetic.MODULUS.apply(divide(seconds, 60), Literals.integer(60));
      default -> seconds;
    };
  }

  private static RexNode ofInterval(DatetimeUnit unit, RexNode interval) {
    return switch (unit) {
      case MONTH, DAY -> component(interval, unit.name());
      case WEEK -> divide(component(interval, "DAY"), 7);
      case QUARTER -> plus(divide(component(interval, "MONTH"), 3), 1);
      default -> divide(component(interval, "ALL_MONTHS"), unit.months());
    };
  }

  /** A component that counts whole seconds, with the fraction, in microseconds. */
  private static RexNode microseconds(RexNode source, String seconds) {
    return Intervals.scaledSum(
        component(source, seconds), 1_000_000, component(source, "SUBSECOND"));
  }

  private static RexNode plus(RexNode number, int addend) {
    return Arithmetic.ADD.apply(number, Literals.integer(addend));
  }

  private static RexNode divide(RexNode number, int divisor) {
    return Arithmetic.DIVIDE.apply(number, Literals.integer(divisor));
  }

  static RexNode movePointLeft(RexNode whole, int places) {
    return Arithmetic.MULTIPLY.apply(
        whole, LiteralTypes.fractional(BigDecimal.ONE.movePointLeft(places)));
  }

  private static RexNode component(RexNode source, String... enumArguments) {
    if (Family.of(source).isInterval()) {
      return Intervals.part(source, enumArguments[0]);
    }
    SubstraitFunction extract =
        Extension.DATETIME.function("extract").withEnumArguments(enumArguments);
    return Types.isZoned(source.getType())
        ? extract.call(Types.BIGINT, source, TimeZones.sessionName())
        : extract.call(Types.BIGINT, source);
  }

  private static String literalName(RexNode unit) {
    if (!(unit instanceof RexLiteral literal) || !Coercion.isUntyped(literal) || literal.isNull()) {
      throw Fault.unsupported("a unit of time that is not a literal such as 'month'");
    }
    return Literals.textOf(literal).toLowerCase(Locale.ROOT);
  }
}
