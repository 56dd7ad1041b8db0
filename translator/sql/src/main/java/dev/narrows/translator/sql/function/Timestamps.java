package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import java.time.LocalDate;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Makes timestamps, and measures between them. */
public final class Timestamps {
  private Timestamps() {}

  /** A timestamp as it is. A date or a quoted literal becomes one, with a zone or without. */
  static RexNode require(RexNode value, boolean zoned, String user) {
    RelDataType type = Types.timestamp(Types.MICROSECONDS, zoned);
    return switch (Family.of(value)) {
      case TIMESTAMP -> value;
      case DATE -> Coercion.convert(value, type);
      default -> Coercion.require(value, type, user);
    };
  }

  static RexNode makeDate(List<RexNode> fields) {
    return Definition.of(
            Extension.NARROWS.function("make_date"),
            Types.DATE,
            Types.INTEGER,
            Types.INTEGER,
            Types.INTEGER)
        .call(fields);
  }

  static RexNode makeTime(List<RexNode> fields) {
    return Definition.of(
            Extension.NARROWS.function("make_time"),
            Types.time(Types.MICROSECONDS),
            Types.INTEGER,
            Types.INTEGER,
            Types.DOUBLE)
        .call(fields);
  }

  static RexNode make(List<RexNode> fields) {
    return Arithmetic.ADD.apply(makeDate(fields.subList(0, 3)), makeTime(fields.subList(3, 6)));
  }

  /** The zone may follow the six fields. */
  static RexNode makeInstant(List<RexNode> fields) {
    if (fields.size() == 6) {
      return TimeZones.across(make(fields), TimeZones.sessionName());
    }
    RexNode zone = fields.getLast();
    // Here alone PostgreSQL counts a bare offset east.
    if (zone instanceof RexLiteral literal
        && Coercion.isUntyped(literal)
        && !literal.isNull()
        && Literals.textOf(literal).matches("[-+]\\d\\d?(:\\d\\d)?")) {
      String offset = Literals.textOf(literal);
      zone =
          Casts.cast(Literals.text(offset.contains(":") ? offset : offset + ":00"), Types.INTERVAL);
    }
    return TimeZones.convert(zone, make(fields));
  }

  /** The timestamp that is so many units after the start of 1970. */
  static RexNode afterEpoch(RexNode amount, DatetimeUnit unit, boolean zoned) {
    return Arithmetic.ADD.apply(epoch(zoned), Intervals.of(amount, unit));
  }

  static RexNode ofSeconds(RexNode value) {
    RexNode number = Coercion.requireNumber(value, "to_timestamp");
    RexNode seconds =
        Family.of(number) == Family.INTEGER ? Coercion.convert(number, Types.BIGINT) : number;
    RexNode microseconds = Arithmetic.MULTIPLY.apply(seconds, Literals.integer(1_000_000));
    return afterEpoch(Casts.cast(microseconds, Types.BIGINT), DatetimeUnit.MICROSECOND, true);
  }

  static RexNode sinceEpoch(RexNode value, DatetimeUnit unit) {
    return TimeZones.inUtc(() -> count("units_crossed", unit, epoch(false), value));
  }

  /** Since the start of 1970. A tie goes away from that, as in DuckDB. */
  static RexNode nearestMillisecond(RexNode value) {
    return Casts.cast(
        DatetimeFields.movePointLeft(sinceEpoch(value, DatetimeUnit.MICROSECOND), 3), Types.BIGINT);
  }

  /** Calls one of our functions that count units from a start to an end. */
  static RexNode count(String function, DatetimeUnit unit, RexNode start, RexNode end) {
    boolean inZone = TimeZones.affects(start.getType()) || TimeZones.affects(end.getType());
    List<RexNode> ends =
        Coercion.unify(List.of(onCalendar(start, inZone), onCalendar(end, inZone)), "date_diff");
    if (inZone && !unit.isShorterThan(DatetimeUnit.DAY)) {
      ends = ends.stream().map(TimeZones::onWallClock).toList();
    } else if (inZone && function.equals("units_crossed")) {
      // An hour of the zone need not start when one of UTC does.
      ends = ends.stream().map(each -> DatetimeRounding.truncate(unit, each)).toList();
      return countBetween("units_elapsed", unit, ends);
    }
    return countBetween(function, unit, ends);
  }

  private static RexNode countBetween(String function, DatetimeUnit unit, List<RexNode> ends) {
    return Extension.NARROWS
        .function(function)
        .withEnumArguments(unit.name())
        .call(Types.BIGINT, ends);
  }

  /** Whole units or more keep a date a date. */
  static RexNode add(DatetimeUnit unit, RexNode amount, RexNode value) {
    RexNode start = Coercion.resolve(value, Types.TIMESTAMP);
    RexNode sum =
        Arithmetic.ADD.apply(
            start, Intervals.of(Coercion.require(amount, Types.BIGINT, "timestampadd"), unit));
    return Family.of(start) == Family.DATE && !unit.isShorterThan(DatetimeUnit.DAY)
        ? Coercion.convert(sum, Types.DATE)
        : sum;
  }

  public static RexNode age(RexNode end, RexNode start) {
    if (areInstantsOfSession(List.of(end, start))) {
      return DatetimeArithmetic.between(
          "age", instant(end, "age"), instant(start, "age"), TimeZones.sessionName());
    }
    // A literal beside an instant is one too, and so keeps its offset.
    boolean zoned = Types.isZoned(end.getType()) || Types.isZoned(start.getType());
    return DatetimeArithmetic.between(
        "age", require(end, zoned, "age"), require(start, zoned, "age"));
  }

  static RexNode isFinite(RexNode value) {
    if (Family.of(value).isNumber()) {
      return NumberFunctions.isFinite(value);
    }
    RexNode source = Coercion.resolve(value, Types.TIMESTAMP);
    return Family.of(source).hasDate()
        ? Extension.NARROWS.function("is_finite").call(Types.BOOLEAN, source)
        : Comparison.EQUAL.apply(Intervals.require(source, "isfinite"), source);
  }

  /**
   * Whether PostgreSQL takes these arguments as instants, in a zone where that matters. It prefers
   * them wherever no argument is a wall-clock time.
   */
  static boolean areInstantsOfSession(List<RexNode> values) {
    return !TimeZones.isUtc()
        && (values.stream().anyMatch(value -> Types.isZoned(value.getType()))
            || values.stream()
                .map(Family::of)
                .noneMatch(family -> family == Family.TIMESTAMP || family == Family.TIME));
  }

  static RexNode instant(RexNode value, String user) {
    RexNode timestamp = require(value, true, user);
    return Coercion.convert(timestamp, Types.timestamp(timestamp.getType().getPrecision(), true));
  }

  private static RexNode onCalendar(RexNode value, boolean zoned) {
    return Family.of(value) == Family.TIME
        ? Arithmetic.ADD.apply(epoch(false), value)
        : require(value, zoned, "counting units of time");
  }

  private static RexNode epoch(boolean zoned) {
    return Literals.timestamp(
        LocalDate.EPOCH.atStartOfDay(), Types.timestamp(Types.MICROSECONDS, zoned));
  }
}
