package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Moves literals between instants and the wall-clock times of the session's zone. */
final class ZonedLiterals {
  /** More than any offset and any jump of the clocks together. */
  private static final Duration MARGIN = Duration.ofDays(2);

  private ZonedLiterals() {}

  /** The value of a date or timestamp, as a literal of the type would hold it. */
  static LocalDateTime valueAs(RelDataType type, RexLiteral literal) {
    LocalDateTime value = Literals.timestampOf(literal);
    if (Types.isZoned(literal.getType()) == Types.isZoned(type)) {
      return value;
    }
    return Types.isZoned(type)
        ? value.minusSeconds(TimeZones.offsetOf(value).getTotalSeconds())
        : LocalDateTime.ofInstant(value.toInstant(ZoneOffset.UTC), TimeZones.session());
  }

  /**
   * Whether values that are to be compared as instants may be compared in this type instead. Around
   * a change of the clocks, wall-clock times are in another order than their instants.
   */
  static boolean keepOrderAs(RelDataType type, List<RexNode> values) {
    return Types.isZoned(type)
        || values.stream().noneMatch(value -> TimeZones.affects(value.getType()))
        || values.stream().noneMatch(ZonedLiterals::isNearChange);
  }

  private static boolean isNearChange(RexNode value) {
    if (!(value instanceof RexLiteral literal) || literal.isNull() || !Family.of(value).hasDate()) {
      return false;
    }
    Instant about = Literals.timestampOf(literal).toInstant(ZoneOffset.UTC);
    ZoneOffsetTransition next = TimeZones.session().getRules().nextTransition(about.minus(MARGIN));
    return next != null && next.getInstant().isBefore(about.plus(MARGIN));
  }
}
