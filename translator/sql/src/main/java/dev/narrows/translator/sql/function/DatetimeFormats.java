package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** PostgreSQL's to_char, to_date and to_timestamp, and DuckDB's strftime and strptime. */
final class DatetimeFormats {
  private static final RelDataType INSTANT = Types.timestamp(Types.MICROSECONDS, true);
  private static final Pattern CONVERSION = Pattern.compile("%.");

  /** Where DuckDB's conversions are not those of C, which Substrait has. */
  private static final Map<String, String> IN_SUBSTRAIT =
      Map.of(
          "%c", "%F %T",
          "%x", "%F",
          "%g", "%3N",
          "%n", "%9N",
          "%z", "%:::z");

  private DatetimeFormats() {}

  static RexNode toChar(RexNode value, RexNode template) {
    Family family = Family.of(value);
    if (family.isNumber()) {
      return NumberFunctions.format(value, template);
    }
    RexNode source =
        family.isInterval() || family == Family.TIME
            ? Intervals.require(value, "to_char")
            : Timestamps.require(value, true, "to_char");
    SubstraitFunction toChar = Extension.NARROWS.function("to_char");
    RexNode text = Coercion.require(template, Types.TEXT, "to_char");
    return TimeZones.affects(source.getType())
        ? toChar.call(Types.TEXT, source, text, TimeZones.sessionName())
        : toChar.call(Types.TEXT, source, text);
  }

  static Definition toDate() {
    return Definition.of(Extension.NARROWS.function("to_date"), Types.DATE, Types.TEXT, Types.TEXT);
  }

  static RexNode toTimestamp(RexNode written, RexNode template) {
    SubstraitFunction toTimestamp = Extension.NARROWS.function("to_timestamp");
    RexNode text = Coercion.require(written, Types.TEXT, "to_timestamp");
    RexNode format = Coercion.require(template, Types.TEXT, "to_timestamp");
    return TimeZones.isUtc()
        ? toTimestamp.call(INSTANT, text, format)
        : toTimestamp.call(INSTANT, text, format, TimeZones.sessionName());
  }

  /** The arguments may be either way round. */
  static RexNode strftime(RexNode first, RexNode second) {
    boolean isSwapped = DatetimeArithmetic.handles(second);
    RexNode value = Coercion.resolve(isSwapped ? second : first, Types.TIMESTAMP);
    RexLiteral format = format(isSwapped ? first : second);
    SubstraitFunction strftime = Extension.DATETIME.function("strftime");
    if (!Family.of(value).hasDate() && Family.of(value) != Family.TIME) {
      throw Fault.invalid("strftime needs a date or a time, not " + Types.name(value.getType()));
    }
    if (TimeZones.affects(value.getType()) && has(format, "[-_0^]*Z")) {
      throw Fault.unsupported("%Z of strftime in a time zone other than UTC", "use %z");
    }
    return Types.isZoned(value.getType())
        ? strftime.call(Types.TEXT, value, format, TimeZones.sessionName())
        : strftime.call(Types.TEXT, value, format);
  }

  /** The result has a zone only if the format does. */
  static RexNode strptime(RexNode text, RexNode written) {
    RexLiteral format = format(written);
    RexNode instant =
        Extension.DATETIME
            .function("strptime_timestamp")
            .call(INSTANT, Coercion.require(text, Types.TEXT, "strptime"), format);
    return has(format, ":*[zZ]")
        ? instant
        : TimeZones.inUtc(() -> Coercion.convert(instant, Types.TIMESTAMP));
  }

  private static boolean has(RexLiteral format, String conversion) {
    return !format.isNull()
        && Literals.textOf(format).replace("%%", "").matches("(?s).*%" + conversion + ".*");
  }

  private static RexLiteral format(RexNode format) {
    if (!(format instanceof RexLiteral literal) || !Coercion.isUntyped(literal)) {
      throw Fault.unsupported("a format of strftime or strptime that is not a literal");
    }
    return literal.isNull()
        ? literal
        : Literals.text(
            CONVERSION
                .matcher(Literals.textOf(literal))
                .replaceAll(
                    found ->
                        Matcher.quoteReplacement(
                            IN_SUBSTRAIT.getOrDefault(found.group(), found.group()))));
  }
}
