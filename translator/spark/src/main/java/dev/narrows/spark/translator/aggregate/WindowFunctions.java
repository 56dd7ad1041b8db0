package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.Lag;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.NTile;
import org.apache.spark.sql.catalyst.expressions.NthValue;
import org.apache.spark.sql.catalyst.expressions.PercentRank;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.types.DataType;

/** The functions that stand before OVER. */
public final class WindowFunctions {
  /** Spark and Substrait have the same names for these. */
  private static final Set<Class<?>> RANKINGS =
      Set.of(RowNumber.class, Rank.class, DenseRank.class, PercentRank.class, CumeDist.class);

  private WindowFunctions() {}

  /** The result of a call, as an expression over the window calls that it adds. */
  public static Term translate(Expression function, Over over, Switches switches) {
    if (function instanceof AggregateExpression aggregate) {
      return AggregateTable.translate(aggregate, over.rows(), over, switches);
    }
    if (function instanceof UserDefinedExpression) {
      throw new Unsupported("A user-defined function runs in Spark");
    }
    switches.requireExpression(function);
    if (RANKINGS.contains(function.getClass())) {
      return ranking(function, List.of(), over);
    }
    if (function instanceof NTile tiles) {
      return ranking(tiles, List.of(Literals.of(number(tiles.buckets()))), over);
    }
    if (function instanceof NthValue nth) {
      Term value = over.rows().term(nth.input());
      return inFrame(
          "nth_value", nth.ignoreNulls(), over, value, Literals.of(number(nth.offset())));
    }
    if (function instanceof Lag lag) {
      return neighbour(lag, lag.third(), over);
    }
    if (function instanceof Lead lead) {
      return neighbour(lead, lead.third(), over);
    }
    throw Unsupported.of("The window function " + function.prettyName());
  }

  /** The first argument's value in some row of the frame. */
  static Term inFrame(String name, boolean ignoresNulls, Over over, Term... arguments) {
    DataType type = arguments[0].type();
    Call function = over.rows().call(Extension.ARITHMETIC, name).of(arguments);
    return result(over.framed(function.aggregating(type).build(), type), ignoresNulls, over);
  }

  private static Term ranking(Expression function, List<Term> arguments, Over over) {
    DataType type = function.dataType();
    Call call = over.rows().call(Extension.ARITHMETIC, function.prettyName()).of(arguments);
    return over.result(over.unframed(call.aggregating(type).build(), type));
  }

  /** Spark gives the offset of a lag as that of a lead backwards. */
  private static Term neighbour(
      FrameLessOffsetWindowFunction function, Expression absent, Over over) {
    Release.SPARK_4_0.requireWhen(
        function.ignoreNulls() && !absent.foldable(), "IGNORE NULLS with a default that varies");
    long offset = number(function.offset());
    Term value = over.rows().term(function.input());
    if (offset == 0) {
      return value;
    }
    Call call =
        over.rows()
            .call(Extension.ARITHMETIC, offset < 0 ? "lag" : "lead")
            .of(value, Literals.of(Math.abs(offset)), over.rows().term(absent));
    Term unframed = over.unframed(call.aggregating(value.type()).build(), value.type());
    return result(unframed, function.ignoreNulls(), over);
  }

  private static Term result(Term call, boolean ignoresNulls, Over over) {
    return over.result(ignoresNulls ? over.modify(call, "window_ignore_nulls") : call);
  }

  private static long number(Expression argument) {
    return ((Number) Frames.offset(argument)).longValue();
  }
}
