package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.ZoneNames;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** AT TIME ZONE, and the session's zone, which counts wherever a query names none. */
public final class TimeZones {
  private static final ScopedValue<ZoneId> SESSION = ScopedValue.newInstance();

  private TimeZones() {}

  /** Translates with this as the zone wherever a query names none. */
  public static <T> T under(ZoneId zone, Supplier<T> translation) {
    return ScopedValue.where(SESSION, zone.normalized()).call(translation::get);
  }

  /** For a step that counts from 1970 or by an offset, and so must not heed the session's zone. */
  static <T> T inUtc(Supplier<T> step) {
    return under(ZoneOffset.UTC, step);
  }

  public static ZoneId session() {
    return SESSION.get();
  }

  static boolean isUtc() {
    return session().equals(ZoneOffset.UTC);
  }

  /** Whether values of the type are instants, whose wall-clock time is not that of UTC. */
  static boolean affects(RelDataType type) {
    return Types.isZoned(type) && !isUtc();
  }

  /** The session's zone as an argument. */
  static RexNode sessionName() {
    return nameOf(session());
  }

  /** The wall-clock time of an instant in the session's zone. In UTC either serves as the other. */
  static RexNode onWallClock(RexNode value) {
    RelDataType type = value.getType();
    return affects(type)
        ? Coercion.convert(value, Types.timestamp(type.getPrecision(), false))
        : value;
  }

  /** The offset of a wall-clock time: the one before a skipped time, or after a repeated one. */
  static ZoneOffset offsetOf(LocalDateTime local) {
    ZoneRules rules = session().getRules();
    ZoneOffsetTransition change = rules.getTransition(local);
    return change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(local);
  }

  static RexNode utc() {
    return Literals.text("UTC");
  }

  /** The wall-clock time of an instant, or the instant of a wall-clock time. */
  public static RexNode convert(RexNode zone, RexNode value) {
    if (Family.of(value) == Family.TIME) {
      throw Fault.unsupported("a time of day with a time zone");
    }
    RexNode timestamp = Timestamps.require(value, true, "AT TIME ZONE");
    boolean isInstant = Types.isZoned(timestamp.getType());
    RelDataType type = Types.timestamp(timestamp.getType().getPrecision(), !isInstant);
    if (Family.of(zone).isInterval()) {
      Arithmetic direction = isInstant ? Arithmetic.ADD : Arithmetic.SUBTRACT;
      // The cast fails if there are months.
      RexNode offset = Expressions.cast(zone, Types.dayInterval(Types.MICROSECONDS));
      return inUtc(
          () ->
              Coercion.convert(
                  direction.apply(timestamp, Expressions.cast(offset, Types.INTERVAL)), type));
    }
    return across(timestamp, name(zone));
  }

  /** AT TIME ZONE of a timestamp, with the name that a plan has for the zone. */
  static RexNode across(RexNode timestamp, RexNode name) {
    boolean isInstant = Types.isZoned(timestamp.getType());
    return Extension.DATETIME
        .function(isInstant ? "local_timestamp" : "assume_timezone")
        .call(Types.timestamp(timestamp.getType().getPrecision(), !isInstant), timestamp, name);
  }

  /** The name by which a plan knows the zone that PostgreSQL knows by this one. */
  static RexNode name(RexNode zone) {
    RexNode text = Coercion.require(zone, Types.TEXT, "a time zone");
    if (!(text instanceof RexLiteral literal)) {
      // Signs and digits come before the colon, and a bare offset counts west, as UTC+3 does.
      RexNode isOffset = Comparison.LESS.apply(text, Literals.text(":"));
      return Logic.choose(
          List.of(isOffset), List.of(Strings.concatenate(List.of(utc(), text)), text));
    }
    if (literal.isNull()) {
      return literal;
    }
    String name = Literals.textOf(literal);
    ZoneId found =
        ZoneNames.inSql(name)
            .orElseThrow(() -> Fault.invalid("the time zone '" + name + "' is not known"));
    return nameOf(found);
  }

  private static RexNode nameOf(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? utc() : Literals.text(zone.getId());
  }
}
