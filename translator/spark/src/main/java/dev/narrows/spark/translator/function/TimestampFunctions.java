package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.ConvertTimezone;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.GetTimeField;
import org.apache.spark.sql.catalyst.expressions.Hour;
import org.apache.spark.sql.catalyst.expressions.IntegralToTimestampBase;
import org.apache.spark.sql.catalyst.expressions.MakeTimestamp;
import org.apache.spark.sql.catalyst.expressions.MicrosToTimestamp;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.Minute;
import org.apache.spark.sql.catalyst.expressions.PreciseTimestampConversion;
import org.apache.spark.sql.catalyst.expressions.Second;
import org.apache.spark.sql.catalyst.expressions.SecondWithFraction;
import org.apache.spark.sql.catalyst.expressions.SecondsToTimestamp;
import org.apache.spark.sql.catalyst.expressions.ToUTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnixMicros;
import org.apache.spark.sql.catalyst.expressions.UnixMillis;
import org.apache.spark.sql.catalyst.expressions.UnixSeconds;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.TimestampNTZType;

/** The parts of timestamps, their construction, and their conversion to numbers and other zones. */
final class TimestampFunctions {
  private TimestampFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Hour.class, (hour, scope) -> part("HOUR", hour, hour.child(), scope))
        .add(Minute.class, (minute, scope) -> part("MINUTE", minute, minute.child(), scope))
        .add(Second.class, (second, scope) -> part("SECOND", second, second.child(), scope))
        .add(SecondWithFraction.class, TimestampFunctions::secondWithFraction)
        .add(TruncTimestamp.class, TimestampFunctions::truncate)
        .add(MakeTimestamp.class, TimestampFunctions::make)
        .add(UnixSeconds.class, Extension.SPARK_TIME, "spark_unix_seconds")
        .add(UnixMillis.class, Extension.SPARK_TIME, "spark_unix_millis")
        .add(UnixMicros.class, Extension.SPARK_TIME, "spark_to_count")
        .add(SecondsToTimestamp.class, TimestampFunctions::ofSeconds)
        .add(MillisToTimestamp.class, TimestampFunctions::ofCount)
        .add(MicrosToTimestamp.class, TimestampFunctions::ofCount)
        .add(PreciseTimestampConversion.class, TimestampFunctions::relabel)
        .add(
            FromUTCTimestamp.class,
            (from, scope) ->
                convert(from.left(), TimeZones.utc(), TimeZones.named(from.right(), scope), scope))
        .add(
            ToUTCTimestamp.class,
            (to, scope) ->
                convert(to.left(), TimeZones.named(to.right(), scope), TimeZones.utc(), scope))
        .add(
            ConvertTimezone.class,
            (convert, scope) ->
                convert(
                    convert.sourceTs(),
                    TimeZones.named(convert.sourceTz(), scope),
                    TimeZones.named(convert.targetTz(), scope),
                    scope));
  }

  private static Term part(String name, GetTimeField field, Expression timestamp, Scope scope) {
    return IntervalFunctions.part(name, timeOfDay(field, timestamp, scope), scope);
  }

  private static Term secondWithFraction(SecondWithFraction second, Scope scope) {
    Term time = timeOfDay(second, second.child(), scope);
    return IntervalFunctions.seconds(time, second.dataType(), scope);
  }

  private static Term timeOfDay(GetTimeField field, Expression timestamp, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_time_of_day")
        .of(scope.term(timestamp), TimeZones.showing(timestamp.dataType(), field))
        .returning(DataTypes.createDayTimeIntervalType());
  }

  private static Term truncate(TruncTimestamp truncate, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_date_trunc")
        .of(truncate.timestamp(), truncate.format())
        .of(TimeZones.of(truncate.zoneId()))
        .returning(truncate.dataType());
  }

  private static Term make(MakeTimestamp make, Scope scope) {
    Optional<Expression> name = Scala.optional(make.timezone());
    Unsupported.when(
        name.isPresent() && make.dataType() instanceof TimestampNTZType,
        "A time zone in making a timestamp without one");
    return DateFunctions.validating("spark_make_timestamp", make.failOnError(), scope)
        .of(make.year(), make.month(), make.day(), make.hour(), make.min(), make.sec())
        .of(
            name.map(zone -> TimeZones.named(zone, scope))
                .orElseGet(() -> TimeZones.showing(make.dataType(), make)))
        .returning(make.dataType());
  }

  private static Term ofSeconds(SecondsToTimestamp conversion, Scope scope) {
    Term seconds = scope.term(conversion.child());
    Term micros;
    if (seconds.type() instanceof DecimalType) {
      micros =
          scope
              .call(Extension.SPARK_TIME, "spark_seconds_to_micros")
              .of(seconds)
              .returning(DataTypes.LongType);
    } else if (Casts.isFloat(seconds.type())) {
      micros = TimeCasts.microsOfFloat(seconds, Mode.LEGACY, scope);
    } else {
      micros = TimeCounts.times(seconds, TimeCounts.SECOND, TimeCounts.Overflow.ERROR, scope);
    }
    return TimeCounts.as(conversion.dataType(), micros, scope);
  }

  private static Term ofCount(IntegralToTimestampBase conversion, Scope scope) {
    Term count = TimeCounts.asLong(scope.term(conversion.child()));
    long factor = conversion.upScaleFactor();
    Term micros =
        factor == 1 ? count : TimeCounts.times(count, factor, TimeCounts.Overflow.ERROR, scope);
    return TimeCounts.as(conversion.dataType(), micros, scope);
  }

  /** This is how window() gets at the microseconds, and back. */
  private static Term relabel(PreciseTimestampConversion conversion, Scope scope) {
    Term value = scope.term(conversion.child());
    return conversion.toType() instanceof LongType
        ? TimeCounts.of(value, scope)
        : TimeCounts.as(conversion.toType(), value, scope);
  }

  private static Term convert(Expression timestamp, Term source, Term target, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_convert_timezone")
        .of(scope.term(timestamp), source, target)
        .returning(timestamp.dataType());
  }
}
