package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Spark aggregates an interval as the integer that holds it: its months, or its microseconds. */
final class Intervals {
  private Intervals() {}

  static DataType unitType(DataType interval) {
    return interval instanceof YearMonthIntervalType ? DataTypes.IntegerType : DataTypes.LongType;
  }

  static Term units(Term interval, AggregateCall call) {
    Term units =
        call.scope()
            .call(Extension.SPARK_NUMBER, "spark_unscaled")
            .of(interval)
            .returning(unitType(interval.type()));
    return Terms.cast(units, DataTypes.LongType);
  }

  /** The interval of so many units, which may be any exact number. */
  static Term of(Term units, DataType type, AggregateCall call) {
    return call.function(
            type instanceof YearMonthIntervalType ? "spark_months" : "spark_microseconds")
        .of(Terms.cast(units, unitType(type)))
        .returning(type);
  }
}
