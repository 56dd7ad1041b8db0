package dev.narrows.translator.sql.analysis;

import com.google.common.base.Suppliers;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Casts;
import dev.narrows.translator.sql.function.TimeZones;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The time of one query, as literals. The clock is read once, and only if the query asks. */
final class CurrentTime {
  private final Supplier<Instant> instant;

  CurrentTime(Supplier<Instant> clock) {
    instant = Suppliers.memoize(() -> clock.get().truncatedTo(ChronoUnit.MICROS));
  }

  RexNode now() {
    return Literals.timestamp(
        LocalDateTime.ofInstant(instant.get(), ZoneOffset.UTC),
        Types.timestamp(Types.MICROSECONDS, true));
  }

  RexNode daysAhead(int days) {
    return Literals.date(wallClock().toLocalDate().plusDays(days));
  }

  /** What a function without arguments gives, or null if it is not one for the time. */
  @Nullable RexNode called(String function) {
    return switch (function) {
      case "now", "transaction_timestamp", "statement_timestamp", "get_current_timestamp" -> now();
      case "today" -> daysAhead(0);
      default -> named(function);
    };
  }

  /** As in {@code current_timestamp(3)}. */
  static RexNode rounded(RexNode time, RexNode digits) {
    if (Family.of(time) == Family.DATE
        || Family.of(digits) != Family.INTEGER
        || !(digits instanceof RexLiteral literal)) {
      throw Fault.invalid("only a time takes a precision, which is a number such as 3");
    }
    int precision = Math.clamp(Literals.numberOf(literal).longValue(), 0, Types.MICROSECONDS);
    return Casts.cast(
        time,
        Family.of(time) == Family.TIME
            ? Types.time(precision)
            : Types.timestamp(precision, Types.isZoned(time.getType())));
  }

  /** What a keyword in lower case stands for, or null if it is not one for the time. */
  @Nullable RexNode named(String keyword) {
    return switch (keyword) {
      case "current_timestamp" -> now();
      case "current_date" -> daysAhead(0);
      case "localtimestamp" -> Literals.timestamp(wallClock(), Types.TIMESTAMP);
      case "localtime", "current_time" ->
          Literals.time(wallClock().toLocalTime(), Types.time(Types.MICROSECONDS));
      default -> null;
    };
  }

  private LocalDateTime wallClock() {
    return LocalDateTime.ofInstant(instant.get(), TimeZones.session());
  }
}
