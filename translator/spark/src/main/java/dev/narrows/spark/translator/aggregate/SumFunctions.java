package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;

/** Counts, sums and averages. */
final class SumFunctions {
  private SumFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(Count.class, SumFunctions::count)
        .add(Sum.class, (sum, call) -> plain("sum", sum.child(), sum.dataType(), call))
        .add(Average.class, (mean, call) -> plain("avg", mean.child(), mean.dataType(), call));
  }

  private static Term count(Count count, AggregateCall call) {
    List<Expression> arguments = Scala.list(count.children());
    Unsupported.when(arguments.isEmpty(), "count without an argument");
    boolean countsRows =
        !call.distinct()
            && arguments.stream().allMatch(each -> each instanceof Literal && !each.nullable());
    return countsRows
        ? call.count()
        : call.count(call.scope().terms(arguments).toArray(Term[]::new));
  }

  private static Term plain(String name, Expression value, DataType type, AggregateCall call) {
    Unsupported.when(!(value.dataType() instanceof NumericType), "A sum of intervals");
    return call.measure(Extension.ARITHMETIC, name, type, call.argument(value));
  }
}
