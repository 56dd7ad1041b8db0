package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import org.apache.spark.sql.catalyst.expressions.DivideDTInterval;
import org.apache.spark.sql.catalyst.expressions.DivideYMInterval;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalHours;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMinutes;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMonths;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalSeconds;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalYears;
import org.apache.spark.sql.catalyst.expressions.MakeDTInterval;
import org.apache.spark.sql.catalyst.expressions.MakeYMInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyDTInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyYMInterval;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The parts of intervals, their construction and their scaling. */
final class IntervalFunctions {
  private IntervalFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(ExtractANSIIntervalYears.class, part("YEAR"))
        .add(ExtractANSIIntervalMonths.class, part("MONTH"))
        .add(ExtractANSIIntervalDays.class, part("DAY"))
        .add(ExtractANSIIntervalHours.class, part("HOUR"))
        .add(ExtractANSIIntervalMinutes.class, part("MINUTE"))
        .add(
            ExtractANSIIntervalSeconds.class,
            (part, scope) -> seconds(scope.term(part.child()), part.dataType(), scope))
        .add(MakeYMInterval.class, Extension.SPARK_TIME, "spark_make_ym_interval")
        .add(MakeDTInterval.class, Extension.SPARK_TIME, "spark_make_dt_interval")
        .add(MultiplyYMInterval.class, scaling("spark_multiply_interval"))
        .add(MultiplyDTInterval.class, scaling("spark_multiply_interval"))
        .add(DivideYMInterval.class, scaling("spark_divide_interval"))
        .add(DivideDTInterval.class, scaling("spark_divide_interval"));
  }

  static Term part(String name, Term interval, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_interval_part")
        .enumeration(name)
        .of(interval)
        .returning(DataTypes.IntegerType);
  }

  /** The seconds past the minute, with their fraction. */
  static Term seconds(Term interval, DataType type, Scope scope) {
    return TimeCounts.decimalSeconds(part("MICROSECOND", interval, scope), type, scope);
  }

  private static ExpressionTable.Translation<UnaryExpression> part(String name) {
    return (part, scope) ->
        Terms.castOrNull(part(name, scope.term(part.child()), scope), part.dataType());
  }

  /** These fail whatever the ANSI setting is, unless try_multiply or try_divide is around them. */
  private static ExpressionTable.Translation<Expression> scaling(String function) {
    return (scaling, scope) ->
        Mode.ANSI.onError(scope.call(Extension.SPARK_TIME, function)).like(scaling);
  }
}
