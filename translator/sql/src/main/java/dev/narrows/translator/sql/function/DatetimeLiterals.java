package dev.narrows.translator.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.extensions.text.DatetimeText;
import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.extensions.text.IntervalParts;
import dev.narrows.extensions.text.IntervalText;
import dev.narrows.extensions.text.ZoneNames;
import dev.narrows.extensions.text.ZoneText;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Reads quoted dates, times and intervals. Bad text throws {@link IllegalArgumentException}. */
final class DatetimeLiterals {
  /** Calcite's literals have years of four digits. */
  private static final int LAST_YEAR = 9999;

  private static final long MOST_MONTHS = 12L * 100_000;
  private static final long MOST_DAYS = 366L * 100_000;

  private DatetimeLiterals() {}

  static RexNode date(String text) {
    LocalDate date = LocalDate.ofEpochDay(readTimestamp(text).epochDay());
    return hasLiteral(date) ? Literals.date(date) : deferred(text, Types.DATE);
  }

  static RexNode timestamp(String written, RelDataType like) {
    String text = withOffset(written, like);
    DatetimeText parts = readTimestamp(text);
    LocalDateTime value =
        LocalDate.ofEpochDay(parts.epochDay()).atStartOfDay().plusNanos(nanoseconds(parts, like));
    // As in PostgreSQL, a timestamp without a time zone ignores one in its text.
    if (Types.isZoned(like)) {
      value =
          LocalDateTime.ofInstant(
              value.atZone(zone(parts.zone(), text)).withLaterOffsetAtOverlap().toInstant(),
              ZoneOffset.UTC);
    }
    boolean isFine = !value.truncatedTo(ChronoUnit.MICROS).equals(value);
    RelDataType type =
        Types.timestamp(isFine ? Types.NANOSECONDS : Types.MICROSECONDS, Types.isZoned(like));
    RexNode literal = hasLiteral(value.toLocalDate()) ? LiteralTypes.retype(value, type) : null;
    return literal != null ? literal : deferred(text, type);
  }

  static RexNode time(String text, RelDataType like) {
    DatetimeText parts = new DatetimeText();
    byte[] bytes = text.getBytes(UTF_8);
    require(parts.readTime(bytes, 0, bytes.length));
    ZoneId _ = zone(parts.zone(), text);
    long nanoseconds = nanoseconds(parts, like);
    RelDataType type = Types.time(Math.max(like.getPrecision(), Types.MICROSECONDS));
    return nanoseconds < DatetimeUnit.DAY.nanoseconds()
        ? Literals.time(LocalTime.ofNanoOfDay(nanoseconds), type)
        : deferred(text, type);
  }

  static RexLiteral interval(String text, IntervalText.Qualifier qualifier, int precision) {
    IntervalParts parts =
        IntervalText.parse(text, qualifier).orElseThrow(IllegalArgumentException::new);
    if (Math.abs(parts.months()) > MOST_MONTHS
        || Math.abs(parts.days()) > MOST_DAYS
        || Math.abs(parts.time().toDays()) > MOST_DAYS) {
      throw Fault.unsupported("an interval literal of more than 100,000 years");
    }
    return Literals.interval(parts.rounded(precision), precision);
  }

  /**
   * A literal of the default precision, as in {@code TIMESTAMP '...'}. If it has more digits than
   * that, it keeps its text, which {@link #withAllDigits} reads where they are wanted.
   */
  static RexNode ofDefaultPrecision(RexLiteral text, RelDataType type) {
    RexNode value = Coercion.convert(text, type);
    boolean losesDigits = Pattern.matches(".*:\\d+\\.\\d{6}0*[1-9].*", Literals.textOf(text));
    return losesDigits ? deferred(withOffset(Literals.textOf(text), type), type) : value;
  }

  /** Beside a value that is finer than microseconds, such a literal is as fine. */
  static RexNode withAllDigits(RexNode value, RelDataType wanted) {
    Family family = Family.of(value);
    if ((family == Family.TIMESTAMP || family == Family.TIME)
        && family == Family.of(wanted)
        && wanted.getPrecision() > Types.MICROSECONDS
        && value.isA(SqlKind.CAST)
        && Coercion.isUntyped(Expressions.operandsOf(value).getFirst())) {
      return Coercion.resolve(
          Expressions.operandsOf(value).getFirst(),
          family == Family.TIME
              ? wanted
              : Types.timestamp(wanted.getPrecision(), Types.isZoned(value.getType())));
    }
    return value;
  }

  /** The text of an instant, with the session's offset unless it has a zone of its own. */
  private static String withOffset(String text, RelDataType type) {
    if (!TimeZones.affects(type)) {
      return text;
    }
    DatetimeText parts = readTimestamp(text.strip());
    LocalDateTime local = LocalDateTime.ofEpochSecond(parts.localSecond(), 0, ZoneOffset.UTC);
    return parts.isInstant() ? text : text + " " + TimeZones.offsetOf(local);
  }

  private static DatetimeText readTimestamp(String text) {
    if (text.matches("(?i)[-+]?infinity")) {
      throw Fault.unsupported("an infinite date or timestamp");
    }
    DatetimeText parts = new DatetimeText();
    byte[] bytes = text.getBytes(UTF_8);
    require(parts.readTimestamp(bytes, 0, bytes.length));
    ZoneId _ = zone(parts.zone(), text);
    return parts;
  }

  /** A text that has been read is all ASCII, so its offsets are those of its bytes. */
  private static ZoneId zone(ZoneText zone, String text) {
    return zone.isNamed()
        ? ZoneNames.inSql(text.substring(zone.nameStart(), zone.nameEnd()))
            .orElseThrow(IllegalArgumentException::new)
        : ZoneOffset.ofTotalSeconds(zone.offsetSeconds());
  }

  private static long nanoseconds(DatetimeText parts, RelDataType like) {
    int precision = Math.max(like.getPrecision(), Types.MICROSECONDS);
    return parts.timeOfDay(Math.powExact(10L, precision))
        * Math.powExact(10L, Types.NANOSECONDS - precision);
  }

  static boolean hasLiteral(LocalDate date) {
    return date.getYear() >= 1 && date.getYear() <= LAST_YEAR;
  }

  /** Leaves a value that no literal can hold for the executor to read. */
  private static RexNode deferred(String text, RelDataType type) {
    return Expressions.cast(Literals.text(text), type);
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException();
    }
  }
}
