package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.extensions.text.IntervalParts;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** date_trunc, date_bin and their kin, which all become Substrait's round_temporal. */
final class DatetimeRounding {
  /** A Monday that starts a century. */
  private static final LocalDate ORIGIN = LocalDate.of(2001, 1, 1);

  /** It starts a decade, and DuckDB's buckets of months. Those of days start two days later. */
  private static final LocalDate ROUND_ORIGIN = LocalDate.of(2000, 1, 1);

  private DatetimeRounding() {}

  /** The arguments are the unit, the value, and perhaps a zone. */
  static RexNode truncate(List<RexNode> arguments) {
    DatetimeUnit unit = DatetimeFields.unit(arguments.get(0));
    RexNode value = arguments.get(1);
    if (arguments.size() == 2) {
      return Family.of(value).isInterval() || Family.of(value) == Family.TIME
          ? Intervals.truncate(Intervals.require(value, "date_trunc"), unit)
          : truncate(unit, Timestamps.require(value, false, "date_trunc"));
    }
    RexNode instant = Timestamps.instant(value, "date_trunc");
    RexNode zone = TimeZones.name(arguments.get(2));
    return truncateInZone(unit, instant, zone);
  }

  static RexNode truncate(DatetimeUnit unit, RexNode timestamp) {
    return TimeZones.affects(timestamp.getType())
        ? truncateInZone(unit, timestamp, TimeZones.sessionName())
        : truncate(unit, timestamp, TimeZones.utc());
  }

  static RexNode lastDay(RexNode value) {
    RexNode timestamp = Timestamps.require(value, false, "last_day");
    RexNode first =
        Coercion.convert(
            truncate(DatetimeUnit.MONTH, TimeZones.onWallClock(timestamp)), Types.DATE);
    RexNode next = Timestamps.add(DatetimeUnit.MONTH, Literals.integer(1), first);
    return Arithmetic.SUBTRACT.apply(next, Literals.integer(1));
  }

  /** The arguments are the stride, the value and the origin. */
  static RexNode bin(List<RexNode> arguments) {
    RexNode stride = Intervals.require(arguments.get(0), "date_bin");
    List<RexNode> times =
        Coercion.unify(
            List.of(arguments.get(1), arguments.get(2), Literals.nullOf(Types.TIMESTAMP)),
            "date_bin");
    // The cast fails if there are months.
    RexNode time = Expressions.cast(stride, Types.dayInterval(Types.MICROSECONDS));
    RexNode multiple = Intervals.microseconds(Expressions.cast(time, Types.INTERVAL));
    return floor(times.get(0), DatetimeUnit.MICROSECOND, multiple, TimeZones.utc(), times.get(1));
  }

  /** DuckDB's time_bucket, whose stride may be of months, and whose origin is optional. */
  static RexNode bucket(List<RexNode> arguments) {
    RexNode stride = Intervals.require(arguments.get(0), "time_bucket");
    RexNode value = Timestamps.require(arguments.get(1), false, "time_bucket");
    IntervalParts parts =
        stride instanceof RexLiteral literal && !literal.isNull()
            ? Literals.intervalOf(literal)
            : IntervalParts.ZERO;
    boolean isOfMonths = parts.months() != 0 && parts.days() == 0 && parts.time().isZero();
    RexNode origin =
        arguments.size() > 2
            ? Timestamps.require(arguments.get(2), Types.isZoned(value.getType()), "time_bucket")
            : defaultOrigin(ROUND_ORIGIN.plusDays(isOfMonths ? 0 : 2), value.getType());
    RexNode bucket;
    if (isOfMonths) {
      RexNode first =
          truncate(DatetimeUnit.MONTH, Coercion.convert(origin, value.getType()), TimeZones.utc());
      RexNode months = Literals.integer((int) parts.months());
      bucket = floor(value, DatetimeUnit.MONTH, months, TimeZones.utc(), first);
    } else {
      bucket = bin(List.of(stride, value, origin));
    }
    return Family.of(arguments.get(1)) == Family.DATE
        ? Coercion.convert(bucket, Types.DATE)
        : bucket;
  }

  /** DuckDB's buckets are those of UTC, whatever the session's zone. */
  private static RexNode defaultOrigin(LocalDate day, RelDataType type) {
    return TimeZones.affects(type)
        ? Literals.timestamp(day.atStartOfDay(), type)
        : Literals.date(day);
  }

  /**
   * PostgreSQL finds the offset of a midnight anew, and keeps that of the value for a shorter unit.
   * round_temporal differs from either where the clocks change at the unit's start.
   */
  private static RexNode truncateInZone(DatetimeUnit unit, RexNode instant, RexNode zone) {
    if (!unit.isShorterThan(DatetimeUnit.DAY)) {
      return TimeZones.across(truncate(unit, TimeZones.across(instant, zone)), zone);
    }
    if (unit.isShorterThan(DatetimeUnit.MINUTE)) {
      return truncate(unit, instant, zone);
    }
    return Extension.NARROWS
        .function("date_trunc")
        .withEnumArguments(unit.name())
        .call(instant.getType(), instant, zone);
  }

  private static RexNode truncate(DatetimeUnit unit, RexNode timestamp, RexNode zone) {
    if (unit == DatetimeUnit.NANOSECOND) {
      return timestamp;
    }
    RelDataType type = timestamp.getType();
    LocalDateTime start = (unit == DatetimeUnit.DECADE ? ROUND_ORIGIN : ORIGIN).atStartOfDay();
    RexNode origin = Literals.timestamp(start, type);
    if (!zone.equals(TimeZones.utc())) {
      RexNode local = Literals.timestamp(start, Types.timestamp(type.getPrecision(), false));
      origin = Extension.DATETIME.function("assume_timezone").call(type, local, zone);
    }
    return unit.months() > 0
        ? floor(timestamp, DatetimeUnit.MONTH, Literals.integer(unit.months()), zone, origin)
        : floor(timestamp, unit, Literals.integer(1), zone, origin);
  }

  private static RexNode floor(
      RexNode timestamp, DatetimeUnit unit, RexNode multiple, RexNode zone, RexNode origin) {
    SubstraitFunction round =
        Extension.DATETIME.function("round_temporal").withEnumArguments("FLOOR", unit.name());
    RelDataType type = timestamp.getType();
    RexNode count = Coercion.convert(multiple, Types.BIGINT);
    return Types.isZoned(type)
        ? round.call(type, timestamp, count, zone, origin)
        : round.call(type, timestamp, count, origin);
  }
}
