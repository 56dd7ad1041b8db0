package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import org.apache.spark.sql.catalyst.util.DateTimeConstants;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Dates, timestamps and intervals as the numbers of days, months or microseconds that they are. */
final class TimeCounts {
  static final long SECOND = DateTimeConstants.MICROS_PER_SECOND;
  private static final DecimalType ANY_SECONDS =
      DataTypes.createDecimalType(Decimal.MAX_LONG_DIGITS() + 1, Types.MICROSECONDS);

  /** What a product does if it does not fit. */
  enum Overflow {
    ERROR,
    SATURATE,
    SILENT
  }

  private TimeCounts() {}

  static Term of(Term time, Scope scope) {
    if (time.type() instanceof AnsiIntervalType) {
      return ArithmeticFunctions.units(time, scope);
    }
    return scope
        .call(Extension.SPARK_TIME, "spark_to_count")
        .of(time)
        .returning(time.type() instanceof DateType ? DataTypes.IntegerType : DataTypes.LongType);
  }

  static Term as(DataType type, Term count, Scope scope) {
    return scope.call(Extension.SPARK_TIME, "spark_from_count").of(count).returning(type);
  }

  /** The seconds since 1970, rounded down. */
  static Term seconds(Term timestamp, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, "spark_unix_seconds")
        .of(timestamp)
        .returning(DataTypes.LongType);
  }

  /** Both are integers, and the product is a long. */
  static Term times(Term count, long factor, Overflow overflow, Scope scope) {
    return scope
        .call(Extension.ARITHMETIC, "multiply")
        .option("overflow", overflow.name())
        .of(asLong(count), Literals.of(factor))
        .returning(DataTypes.LongType);
  }

  /** The quotient is a long, rounded toward zero. */
  static Term over(Term count, long divisor, Scope scope) {
    return checked("divide", count, Literals.of(divisor), scope);
  }

  /** One of the standard's operations on longs, which fails if it overflows. */
  static Term checked(String operation, Term left, Term right, Scope scope) {
    return scope
        .call(Extension.ARITHMETIC, operation)
        .of(asLong(left), asLong(right))
        .returning(DataTypes.LongType);
  }

  /** The seconds of a timestamp or an interval, exactly. */
  static Term decimalSeconds(Term time, Scope scope) {
    return decimalSeconds(of(time, scope), ANY_SECONDS, scope);
  }

  /** The type has six decimal places, and room for the value. */
  static Term decimalSeconds(Term micros, DataType type, Scope scope) {
    return Mode.TRY
        .onError(scope.call(Extension.SPARK_NUMBER, "spark_make_decimal"))
        .of(asLong(micros))
        .returning(type);
  }

  static Term asLong(Term integer) {
    return Terms.cast(integer, DataTypes.LongType);
  }
}
