package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.DateAddInterval;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonthsBetween;
import org.apache.spark.sql.catalyst.expressions.SubtractDates;
import org.apache.spark.sql.catalyst.expressions.SubtractTimestamps;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.TimestampAdd;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampDiff;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;

/** Moves dates and timestamps by intervals, and measures the time between them. */
final class TimeArithmetic {
  private static final Set<String> UNITS =
      Set.of(
          "MICROSECOND",
          "MILLISECOND",
          "SECOND",
          "MINUTE",
          "HOUR",
          "DAY",
          "WEEK",
          "MONTH",
          "QUARTER",
          "YEAR");

  private TimeArithmetic() {}

  static void addTo(ExpressionTable table) {
    table
        .add(DateAddYMInterval.class, TimeArithmetic::addMonthsToDate)
        .add(DateAddInterval.class, TimeArithmetic::addToDate)
        .add(TimestampAddYMInterval.class, TimeArithmetic::addMonths)
        .add(TimestampAddInterval.class, TimeArithmetic::add)
        .add(TimestampAdd.class, TimeArithmetic::addUnits)
        .add(SubtractDates.class, TimeArithmetic::subtractDates)
        .add(SubtractTimestamps.class, TimeArithmetic::subtract)
        .add(TimestampDiff.class, TimeArithmetic::countUnits)
        .add(MonthsBetween.class, TimeArithmetic::monthsBetween);
  }

  private static Term addMonthsToDate(DateAddYMInterval add, Scope scope) {
    return failing("spark_add_months", scope)
        .of(scope.term(add.date()), TimeCounts.of(scope.term(add.interval()), scope))
        .returning(add.dataType());
  }

  private static Term addToDate(DateAddInterval add, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_add_interval")
        .option("time_part", add.ansiEnabled() ? "ERROR" : "ADD")
        .of(add.start())
        .of(CalendarSpan.of(add.interval(), scope).parts())
        .of(TimeZones.of(add.zoneId()))
        .returning(add.dataType());
  }

  private static Term addMonths(TimestampAddYMInterval add, Scope scope) {
    Term months = TimeCounts.of(scope.term(add.interval()), scope);
    return addSpan(add.timestamp(), CalendarSpan.ofMonths(months), add, scope);
  }

  private static Term add(TimestampAddInterval add, Scope scope) {
    if (!(add.interval().dataType() instanceof DayTimeIntervalType)) {
      return addSpan(add.start(), CalendarSpan.of(add.interval(), scope), add, scope);
    }
    return failing("spark_add_day_time", scope)
        .of(add.start(), add.interval())
        .of(TimeZones.showing(add.dataType(), add))
        .returning(add.dataType());
  }

  private static Term addSpan(
      Expression timestamp, CalendarSpan span, TimeZoneAwareExpression add, Scope scope) {
    return failing("spark_add_interval", scope)
        .of(timestamp)
        .of(span.parts())
        .of(TimeZones.showing(timestamp.dataType(), add))
        .returning(timestamp.dataType());
  }

  private static Term addUnits(TimestampAdd add, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_timestamp_add")
        .enumeration(add.unit().equalsIgnoreCase("DAYOFYEAR") ? "DAY" : unit(add.unit()))
        .of(add.timestamp(), add.quantity())
        .of(TimeZones.showing(add.dataType(), add))
        .returning(add.dataType());
  }

  private static Term subtractDates(SubtractDates subtract, Scope scope) {
    Term days =
        TimeCounts.checked(
            "subtract",
            TimeCounts.of(scope.term(subtract.left()), scope),
            TimeCounts.of(scope.term(subtract.right()), scope),
            scope);
    return IntervalCasts.cast(days, subtract.dataType(), Mode.ANSI, scope);
  }

  private static Term subtract(SubtractTimestamps subtract, Scope scope) {
    Term micros = difference("MICROSECOND", subtract.right(), subtract.left(), subtract, scope);
    return TimeCounts.as(subtract.dataType(), micros, scope);
  }

  private static Term countUnits(TimestampDiff count, Scope scope) {
    return difference(
        unit(count.unit()), count.startTimestamp(), count.endTimestamp(), count, scope);
  }

  private static Term difference(
      String unit, Expression start, Expression end, TimeZoneAwareExpression call, Scope scope) {
    Unsupported.when(
        !start.dataType().equals(end.dataType()),
        "The time between a timestamp with a zone and one without");
    return scope
        .call(Extension.SPARK_TIME, "spark_timestamp_diff")
        .enumeration(unit)
        .of(start, end)
        .of(TimeZones.showing(end.dataType(), call))
        .returning(DataTypes.LongType);
  }

  private static Term monthsBetween(MonthsBetween between, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_months_between")
        .of(scope.children(between))
        .of(TimeZones.of(between.zoneId()))
        .returning(between.dataType());
  }

  private static String unit(String written) {
    String unit = written.toUpperCase(Locale.ROOT);
    Unsupported.when(!UNITS.contains(unit), "A unit of time that Spark rejects");
    return unit;
  }

  /** It fails whatever the ANSI setting is, unless try_add or try_subtract is around it. */
  private static Call failing(String function, Scope scope) {
    return Mode.ANSI.onError(scope.call(Extension.SPARK_TIME, function));
  }
}
