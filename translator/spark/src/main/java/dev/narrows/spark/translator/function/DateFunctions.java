package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateFromUnixDate;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.DayName;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfWeek;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.LastDay;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.Month;
import org.apache.spark.sql.catalyst.expressions.MonthName;
import org.apache.spark.sql.catalyst.expressions.NextDay;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.catalyst.expressions.UnixDate;
import org.apache.spark.sql.catalyst.expressions.WeekDay;
import org.apache.spark.sql.catalyst.expressions.WeekOfYear;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.catalyst.expressions.YearOfWeek;
import org.apache.spark.sql.types.DataTypes;

/** The parts of dates, and arithmetic on them. None of it depends on a time zone. */
final class DateFunctions {
  private DateFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Year.class, part("YEAR"))
        .add(YearOfWeek.class, part("ISO_YEAR"))
        .add(Quarter.class, part("QUARTER", "ONE"))
        .add(Month.class, part("MONTH", "ONE"))
        .add(DayOfMonth.class, part("DAY", "ONE"))
        .add(DayOfYear.class, part("DAY_OF_YEAR", "ONE"))
        .add(DayOfWeek.class, part("SUNDAY_DAY_OF_WEEK", "ONE"))
        .add(WeekDay.class, part("MONDAY_DAY_OF_WEEK", "ZERO"))
        .add(WeekOfYear.class, part("ISO_WEEK", "ONE"))
        .add(DateAdd.class, Extension.SPARK_TIME, "spark_date_add")
        .add(DateSub.class, Extension.SPARK_TIME, "spark_date_sub")
        .add(DateDiff.class, Extension.SPARK_TIME, "spark_date_diff")
        .add(AddMonths.class, Extension.SPARK_TIME, "spark_add_months")
        .add(LastDay.class, Extension.SPARK_TIME, "spark_last_day")
        .add(TruncDate.class, Extension.SPARK_TIME, "spark_trunc")
        .add(DayName.class, Extension.SPARK_TIME, "spark_day_name")
        .add(MonthName.class, Extension.SPARK_TIME, "spark_month_name")
        .add(UnixDate.class, Extension.SPARK_TIME, "spark_to_count")
        .add(DateFromUnixDate.class, Extension.SPARK_TIME, "spark_from_count")
        .add(
            NextDay.class,
            (next, scope) -> validating("spark_next_day", next.failOnError(), scope).like(next))
        .add(
            MakeDate.class,
            (make, scope) -> validating("spark_make_date", make.failOnError(), scope).like(make));
  }

  /** A time that does not exist may give NULL, but one that is out of range always fails. */
  static Call validating(String name, boolean failOnError, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, name)
        .option("on_invalid_time", failOnError ? "ERROR" : "NULL");
  }

  private static ExpressionTable.Translation<UnaryExpression> part(String... enumerations) {
    return (part, scope) -> extract(scope, scope.term(part.child()), enumerations);
  }

  /** Every part fits an int. The cast that gives NULL is the one known never to fail. */
  static Term extract(Scope scope, Term value, String... enumerations) {
    Call call = scope.call(Extension.DATETIME, "extract");
    Stream.of(enumerations).forEach(call::enumeration);
    return Terms.castOrNull(call.of(value).returning(DataTypes.LongType), DataTypes.IntegerType);
  }
}
