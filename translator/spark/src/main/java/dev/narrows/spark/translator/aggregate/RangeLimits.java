package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.Expression.WindowFunction;
import io.substrait.proto.Expression.WindowFunction.Bound;
import io.substrait.proto.Expression.WindowFunction.BoundsType;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import scala.Option;

/** How far from the current row's key a RANGE frame reaches, computed as Spark computes it. */
record RangeLimits(Over over, SortOrder order, Term key) {
  Term at(Expression boundary, boolean isEnd) {
    Object offset = Frames.offset(boundary);
    DataType type = key.type();
    if (type instanceof DecimalType decimal) {
      return ofDecimal(decimal, (Decimal) offset, boundary.dataType(), isEnd);
    }
    if (type instanceof NumericType) {
      // Where a limit wraps around or is NaN, Spark's frames depend on the rows before.
      Unsupported.when(
          !Double.isFinite(((Number) offset).doubleValue()), "A frame's offset that is infinite");
      return shift().of(key, Literals.of(offset, boundary.dataType())).returning(type);
    }
    Expression signed = order.isAscending() ? boundary : new UnaryMinus(boundary);
    Expression step = Literal.create(Frames.offset(signed), boundary.dataType());
    Term limit = over.rows().term(moved(order.child(), step));
    boolean isTimestamp = type instanceof TimestampType || type instanceof TimestampNTZType;
    return isTimestamp ? neverRetreating(limit) : limit;
  }

  private Call shift() {
    return over.rows().call(Extension.ARITHMETIC, order.isAscending() ? "add" : "subtract");
  }

  /** Spark's limit may have any number of digits. One past all keys is as good as the last. */
  private Term ofDecimal(DecimalType type, Decimal offset, DataType offsetType, boolean isEnd) {
    int precision = Math.min(type.precision() + 1, DecimalType.MAX_PRECISION());
    boolean widensFrame = isEnd == (offset.toJavaBigDecimal().signum() >= 0);
    return shift()
        .option("overflow", widensFrame ? "SATURATE" : "ERROR")
        .of(key, Literals.of(offset, offsetType))
        .returning(DataTypes.createDecimalType(precision, type.scale()));
  }

  private static Expression moved(Expression key, Expression step) {
    boolean byMonths = step.dataType() instanceof YearMonthIntervalType;
    if (key.dataType() instanceof DateType) {
      Unsupported.when(
          !byMonths && !(step.dataType() instanceof IntegerType),
          "A frame of dates with an offset of " + step.dataType().typeName());
      return byMonths ? new DateAddYMInterval(key, step) : new DateAdd(key, step);
    }
    if (key.dataType() instanceof DatetimeType) {
      Option<String> zone = Option.apply(SQLConf.get().sessionLocalTimeZone());
      return byMonths
          ? new TimestampAddYMInterval(key, step, zone)
          : new TimestampAddInterval(key, step, zone);
    }
    return new Add(key, step);
  }

  /**
   * At the end of a month or a change of clocks, a later key may have an earlier limit. Spark's
   * bounds only move forwards, so what counts is the furthest limit so far.
   */
  private Term neverRetreating(Term limit) {
    Scope rows = over.rows();
    Call furthest = rows.call(Extension.ARITHMETIC, order.isAscending() ? "max" : "min").of(limit);
    WindowFunction.Builder running =
        over.call(furthest.aggregating(limit.type()).build())
            .setBoundsType(BoundsType.BOUNDS_TYPE_ROWS)
            .setUpperBound(Bound.newBuilder().setCurrentRow(Bound.CurrentRow.getDefaultInstance()));
    return Terms.choose(
        rows.test("is_null", key),
        Literals.nullOf(limit.type()),
        over.prepared().add(Over.term(running, limit.type()), limit.type()));
  }
}
