package dev.narrows.translator.sql.function;

import static dev.narrows.translator.sql.function.Definition.binary;
import static dev.narrows.translator.sql.function.Definition.unary;

import dev.narrows.extensions.text.DatetimeUnit;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import java.util.List;
import java.util.Locale;

/** The SQL functions of dates, times and intervals: PostgreSQL's, and then DuckDB's. */
final class DatetimeFunctions {
  static final FunctionFamily<Definition> FAMILY = new FunctionFamily<>("Dates and times");

  static {
    defineFields();
    defineRounding();
    defineConstructors();
    defineArithmetic();
    defineFormats();
  }

  private DatetimeFunctions() {}

  private static void defineFields() {
    FAMILY
        .define(
            "date_part|extract|datepart(field, value)",
            "A field of a date, time or interval, also written `extract(field FROM value)`",
            binary(DatetimeFields::extract))
        .define(
            "timezone(zone, timestamp)",
            "`timestamp AT TIME ZONE zone`",
            binary(TimeZones::convert))
        .define(
            "isfinite(value)",
            "False only for an infinity, which a file may hold; or, of a number, for NaN",
            unary(Timestamps::isFinite));
    for (String names :
        List.of(
            "millennium",
            "century",
            "decade",
            "year",
            "isoyear",
            "quarter",
            "month",
            "week|weekofyear",
            "yearweek",
            "day|dayofmonth",
            "dayofyear",
            "dayofweek|weekday",
            "isodow",
            "hour",
            "minute",
            "epoch")) {
      String field = names.split("\\|", -1)[0];
      FAMILY.define(
          names + "(value)",
          "`extract(" + field + " FROM value)`",
          unary(value -> DatetimeFields.extract(field, value)));
    }
    for (DatetimeUnit unit :
        List.of(DatetimeUnit.SECOND, DatetimeUnit.MILLISECOND, DatetimeUnit.MICROSECOND)) {
      FAMILY.define(
          nameOf(unit) + "(value)",
          "`extract(" + nameOf(unit) + " FROM value)`, without its fraction",
          unary(value -> DatetimeFields.wholeUnitsOfMinute(unit, value)));
    }
  }

  private static void defineRounding() {
    FAMILY
        .define(
            "date_trunc|datetrunc(unit, value[, zone])",
            "The start of the unit that holds the value; an interval without its finer fields",
            DatetimeRounding::truncate)
        .define(
            "date_bin(stride, timestamp, origin)",
            "The start of the stride that holds the timestamp, counted from the origin",
            DatetimeRounding::bin)
        .define(
            "time_bucket(stride, timestamp[, origin])",
            "Likewise, also in months, and by default from the year 2000 or its first Monday",
            DatetimeRounding::bucket)
        .define("last_day(date)", "The last day of the month", unary(DatetimeRounding::lastDay));
  }

  private static void defineConstructors() {
    FAMILY
        .define("date(value)", "A cast to `date`", unary(value -> Casts.cast(value, Types.DATE)))
        .define("make_date(year, month, day)", "A date. The year -1 is 1 BC", Timestamps::makeDate)
        .define("make_time(hour, minute, second)", "A time of day", Timestamps::makeTime)
        .define(
            "make_timestamp(year, month, day, hour, minute, second)",
            "A timestamp",
            Timestamps::make)
        .define(
            "make_timestamp(microseconds)",
            "The timestamp so long after the start of 1970",
            unary(amount -> Timestamps.afterEpoch(amount, DatetimeUnit.MICROSECOND, false)))
        .define(
            "make_timestamptz(year, month, day, hour, minute, second[, zone])",
            "The instant of a wall-clock time",
            Timestamps::makeInstant)
        .define(
            "make_interval([" + String.join(", ", Intervals.PARTS) + "])",
            "An interval. The arguments may be named, as in `days => 3`",
            Intervals::make)
        .define(
            "to_timestamp(seconds)",
            "The instant so long after the start of 1970",
            unary(Timestamps::ofSeconds))
        .define(
            "epoch_ms(value)",
            "The milliseconds from the start of 1970 to a timestamp, rounded, or the timestamp"
                + " after so many",
            unary(
                value ->
                    Family.of(value) == Family.INTEGER
                        ? Timestamps.afterEpoch(value, DatetimeUnit.MILLISECOND, false)
                        : Timestamps.nearestMillisecond(value)))
        .define(
            "epoch_us(timestamp)",
            "The microseconds since the start of 1970",
            unary(value -> Timestamps.sinceEpoch(value, DatetimeUnit.MICROSECOND)))
        .define(
            "epoch_ns(timestamp)",
            "The nanoseconds since the start of 1970",
            unary(value -> Timestamps.sinceEpoch(value, DatetimeUnit.NANOSECOND)));
    for (DatetimeUnit unit : DatetimeUnit.values()) {
      if (unit.isShorterThan(DatetimeUnit.DECADE) && unit != DatetimeUnit.NANOSECOND) {
        FAMILY.define(
            "to_" + nameOf(unit) + "s(count)",
            "An interval of so many " + nameOf(unit) + "s",
            unary(count -> Intervals.of(count, unit)));
      }
    }
  }

  private static void defineArithmetic() {
    FAMILY
        .define(
            "age(end, start)",
            "The difference in years, months, days and time. `age(start)` ends at today's midnight",
            binary(Timestamps::age))
        .define("date_add(value, interval)", "`value + interval`", binary(Arithmetic.ADD::apply))
        .define(
            "date_subtract|date_sub(value, interval)",
            "`value - interval`",
            binary(Arithmetic.SUBTRACT::apply))
        .define(
            "timestampadd|dateadd|date_add(unit, count, value)",
            "The value so many units later. A date stays a date, unless the unit is less than a"
                + " day",
            arguments ->
                Timestamps.add(
                    DatetimeFields.unit(arguments.get(0)), arguments.get(1), arguments.get(2)))
        .define(
            "date_diff|datediff(unit, start, end)",
            "How many starts of the unit lie between; for weeks, how many whole ones",
            counting("units_crossed"))
        .define(
            "timestampdiff|date_sub|datesub(unit, start, end)",
            "How many whole units lie between",
            counting("units_elapsed"))
        .define("justify_hours(interval)", "With each 24 hours as a day", justifying("hours"))
        .define("justify_days(interval)", "With each 30 days as a month", justifying("days"))
        .define(
            "justify_interval(interval)",
            "With both, and one sign for all its parts",
            justifying("interval"));
  }

  private static void defineFormats() {
    FAMILY
        .define(
            "to_char(value, template)",
            "A date, time, interval or number in one of PostgreSQL's templates",
            binary(DatetimeFormats::toChar))
        .define("to_date(text, template)", "The date in such a text", DatetimeFormats.toDate())
        .define(
            "to_timestamp(text, template)",
            "The instant in such a text",
            binary(DatetimeFormats::toTimestamp))
        .define(
            "strftime(value, format)",
            "A date or time in a format such as `%Y-%m-%d`",
            binary(DatetimeFormats::strftime))
        .define(
            "strptime(text, format)",
            "The timestamp in such a text",
            binary(DatetimeFormats::strptime))
        .define("dayname(date)", "The English name of the weekday", named("%A"))
        .define("monthname(date)", "The English name of the month", named("%B"));
  }

  private static Definition counting(String function) {
    return arguments ->
        Timestamps.count(
            function, DatetimeFields.unit(arguments.get(0)), arguments.get(1), arguments.get(2));
  }

  private static Definition justifying(String part) {
    return unary(interval -> Intervals.justify("justify_" + part, interval));
  }

  private static Definition named(String format) {
    return unary(date -> DatetimeFormats.strftime(date, Literals.text(format)));
  }

  private static String nameOf(DatetimeUnit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }
}
