package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;

/** The aggregates that give one of their rows' values. */
final class PickingFunctions {
  private PickingFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(Min.class, (min, call) -> extreme("min", call.argument(min.child()), call))
        .add(Max.class, (max, call) -> extreme("max", call.argument(max.child()), call));
  }

  private static Term extreme(String name, Term value, AggregateCall call) {
    Types.requireOrdered(value.type());
    return call.measure(Extension.ARITHMETIC, name, value.type(), value);
  }
}
