package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.version.Quirk;
import dev.narrows.spark.translator.version.Release;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Casts from or to a date, a timestamp or an interval. */
final class TimeCasts {
  /** What Spark trims from a text before it casts it. */
  private static final String BLANKS =
      IntStream.concat(IntStream.rangeClosed(0, ' '), IntStream.of(0x7F))
          .mapToObj(Character::toString)
          .collect(Collectors.joining());

  private TimeCasts() {}

  static Term cast(Term value, DataType to, CastRules rules, Scope scope) {
    DataType from = value.type();
    if (from instanceof AnsiIntervalType || to instanceof AnsiIntervalType) {
      return IntervalCasts.cast(value, to, rules.mode().failingUnlessTry(), scope);
    }
    if (from instanceof StringType) {
      return parse(value, to, rules, scope);
    }
    if (from instanceof DateType) {
      return ofDate(value, to, rules, scope);
    }
    if (from instanceof TimestampType || from instanceof TimestampNTZType) {
      return ofTimestamp(value, to, rules, scope);
    }
    if (to instanceof TimestampType) {
      return TimeCounts.as(to, micros(value, rules.mode(), scope), scope);
    }
    throw Casts.unsupported(from, to);
  }

  static Term startOfDay(Term date, Term zone, DataType type, Mode mode, Scope scope) {
    return mode.onError(call("spark_start_of_day", scope)).of(date, zone).returning(type);
  }

  /** NaN and the infinities give NULL unless the mode is ANSI. Only LEGACY saturates. */
  static Term microsOfFloat(Term seconds, Mode mode, Scope scope) {
    return mode.onError(call("spark_float_seconds_to_micros", scope))
        .option(
            "overflow",
            switch (mode) {
              case ANSI -> "ERROR";
              case TRY -> "NULL";
              case LEGACY -> "SATURATE";
            })
        .of(seconds)
        .returning(DataTypes.LongType);
  }

  private static Term parse(Term text, DataType to, CastRules rules, Scope scope) {
    Call call;
    if (to instanceof DateType) {
      call = call("spark_text_to_date", scope).of(text);
    } else if (to instanceof TimestampType) {
      call =
          call("spark_text_to_timestamp", scope)
              .of(fromMark(text, scope), TimeZones.showing(to, rules), TimeZones.catalog());
    } else {
      call = call("spark_text_to_local_timestamp", scope).of(text, TimeZones.catalog());
    }
    return rules.mode().onError(call).returning(to);
  }

  /** The engine takes a T for the mark of a time only if nothing stands before it. */
  private static Term fromMark(Term text, Scope scope) {
    return Quirk.SPACE_MAY_PRECEDE_A_MARKED_TIME.isPresent()
        ? scope.call(Extension.STRING, "ltrim").of(text, Literals.of(BLANKS)).returning(text.type())
        : text;
  }

  private static Term ofDate(Term date, DataType to, CastRules rules, Scope scope) {
    if (to instanceof StringType) {
      return PatternFunctions.dateText(date, to, scope);
    }
    if (to instanceof DatetimeType) {
      Mode mode = rules.mode().failingUnlessTry();
      return startOfDay(date, TimeZones.showing(to, rules), to, mode, scope);
    }
    return Casts.nullAfter(scope.test("is_null", date), to);
  }

  private static Term ofTimestamp(Term value, DataType to, CastRules rules, Scope scope) {
    if (to instanceof NumericType || to instanceof BooleanType) {
      return toNumber(value, to, rules, scope);
    }
    Term zone = TimeZones.showing(value.type(), rules);
    if (to instanceof StringType) {
      return call("spark_timestamp_to_text", scope).of(value, zone).returning(to);
    }
    if (to instanceof DateType) {
      return call("spark_local_date", scope).of(value, zone).returning(to);
    }
    // From an instant, the clocks go from UTC to the zone, and to an instant they go back.
    return rules
        .mode()
        .failingUnlessTry()
        .onError(call("spark_convert_timezone", scope))
        .of(value, TimeZones.showing(to, rules), zone)
        .returning(to);
  }

  private static Term toNumber(Term timestamp, DataType to, CastRules rules, Scope scope) {
    if (to instanceof IntegralType) {
      Term whole = TimeCounts.seconds(timestamp, scope);
      // Spark 3.5 wraps around, as it does for a long.
      return Release.SPARK_4_0.isReached()
          ? rules.mode().standardCast(whole, to)
          : Casts.cast(whole, to, rules, scope);
    }
    // Older versions go by way of a double.
    Release.SPARK_4_1.requireWhen(to instanceof DecimalType, "A cast from timestamp to decimal");
    if (to instanceof DecimalType) {
      return rules.mode().standardCast(TimeCounts.decimalSeconds(timestamp, scope), to);
    }
    Term micros = TimeCounts.of(timestamp, scope);
    if (to instanceof BooleanType) {
      return Terms.cast(micros, to);
    }
    Term seconds =
        scope
            .call(Extension.ARITHMETIC, "divide")
            .of(Terms.cast(micros, DataTypes.DoubleType), Literals.of((double) TimeCounts.SECOND))
            .returning(DataTypes.DoubleType);
    return Casts.cast(seconds, to, rules, scope);
  }

  /** A number counts seconds, but true is one microsecond. */
  private static Term micros(Term number, Mode mode, Scope scope) {
    DataType type = number.type();
    if (type instanceof BooleanType) {
      return TimeCounts.asLong(number);
    }
    if (type instanceof IntegralType) {
      return TimeCounts.times(number, TimeCounts.SECOND, TimeCounts.Overflow.SATURATE, scope);
    }
    if (type instanceof DecimalType) {
      return call("spark_seconds_to_wrapped_micros", scope)
          .of(number)
          .returning(DataTypes.LongType);
    }
    return microsOfFloat(number, mode, scope);
  }

  private static Call call(String name, Scope scope) {
    return scope.call(Extension.SPARK_TIME, name);
  }
}
