package dev.narrows.translator.sql.function;

import dev.narrows.extensions.text.ZoneNames;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** AT TIME ZONE. Wherever a query names no zone, it is in UTC. */
public final class TimeZones {
  private static final ScopedValue<ZoneId> SESSION = ScopedValue.newInstance();

  private TimeZones() {}

  /** Translates with this as the zone wherever a query names none. */
  public static <T> T under(ZoneId zone, Supplier<T> translation) {
    return ScopedValue.where(SESSION, zone).call(translation::get);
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
      return Coercion.convert(
          direction.apply(timestamp, Expressions.cast(offset, Types.INTERVAL)), type);
    }
    return Extension.DATETIME
        .function(isInstant ? "local_timestamp" : "assume_timezone")
        .call(type, timestamp, name(zone));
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
    return found.equals(ZoneOffset.UTC) ? utc() : Literals.text(found.getId());
  }
}
