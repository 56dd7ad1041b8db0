package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.version.Quirk;
import java.util.List;
import org.apache.spark.sql.catalyst.util.DateTimeConstants;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Casts from or to an interval. As a number, an interval counts its type's last field. */
final class IntervalCasts {

  /** The size is in months or microseconds. */
  private enum Field {
    YEAR(DateTimeConstants.MONTHS_PER_YEAR),
    MONTH(1),
    DAY(DateTimeConstants.MICROS_PER_DAY),
    HOUR(DateTimeConstants.MICROS_PER_HOUR),
    MINUTE(DateTimeConstants.MICROS_PER_MINUTE),
    SECOND(DateTimeConstants.MICROS_PER_SECOND);

    private static final List<Field> YEAR_MONTH = List.of(YEAR, MONTH);
    private static final List<Field> DAY_TIME = List.of(DAY, HOUR, MINUTE, SECOND);

    private final long size;

    Field(long size) {
      this.size = size;
    }

    static Field first(DataType type) {
      return type instanceof YearMonthIntervalType months
          ? YEAR_MONTH.get(months.startField())
          : DAY_TIME.get(((DayTimeIntervalType) type).startField());
    }

    static Field last(DataType type) {
      return type instanceof YearMonthIntervalType months
          ? YEAR_MONTH.get(months.endField())
          : DAY_TIME.get(((DayTimeIntervalType) type).endField());
    }
  }

  private IntervalCasts() {}

  static Term cast(Term value, DataType to, Mode mode, Scope scope) {
    DataType from = value.type();
    if (from instanceof StringType) {
      return mode.onError(withFields("spark_text_to_interval", to, scope)).of(value).returning(to);
    }
    if (to instanceof StringType) {
      return withFields("spark_interval_to_text", from, scope).of(value).returning(to);
    }
    if (from instanceof IntegralType || from instanceof DecimalType) {
      return ofCount(value, to, mode, scope);
    }
    if (from.getClass() == to.getClass()) {
      return truncate(value, to, scope);
    }
    if (to instanceof DecimalType && Field.last(from) == Field.SECOND) {
      Quirk.SECONDS_OF_AN_INTERVAL_HAVE_18_DIGITS.refuseWhen(
          true, "A cast from an interval of seconds to decimal");
      return mode.standardCast(TimeCounts.decimalSeconds(value, scope), to);
    }
    if (to instanceof IntegralType || to instanceof DecimalType) {
      return mode.standardCast(count(value, Field.last(from), scope), to);
    }
    throw Casts.unsupported(from, to);
  }

  private static Term truncate(Term interval, DataType to, Scope scope) {
    Field last = Field.last(to);
    return last == Field.MONTH || last == Field.SECOND
        ? interval.as(to)
        : ofCount(count(interval, last, scope), to, Mode.ANSI, scope);
  }

  private static Term count(Term interval, Field field, Scope scope) {
    return TimeCounts.over(TimeCounts.of(interval, scope), field.size, scope);
  }

  private static Term ofCount(Term count, DataType type, Mode mode, Scope scope) {
    long size = Field.last(type).size;
    Term one =
        type instanceof YearMonthIntervalType
            ? Literals.of((int) size, type)
            : Literals.of(size, type);
    return mode.onError(scope.call(Extension.SPARK_TIME, "spark_multiply_interval"))
        .of(one, count)
        .returning(type);
  }

  private static Call withFields(String function, DataType type, Scope scope) {
    return scope
        .call(Extension.SPARK_TIME, function)
        .enumeration(Field.first(type).name())
        .enumeration(Field.last(type).name());
  }
}
