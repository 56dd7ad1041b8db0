package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Term;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.types.DataTypes;

/** The count so far. */
final class CountBuffer implements Buffer<Count> {
  /** The sum of counts, which is zero if there are none. */
  static Term total(Term counts, AggregateCall call) {
    return call.measure(Extension.ARITHMETIC, "sum0", DataTypes.LongType, counts);
  }

  @Override
  public List<Term> fill(Count count, AggregateCall call) {
    return List.of(SumFunctions.count(count, call));
  }

  @Override
  public List<Term> merge(Count count, List<Term> slots, AggregateCall call) {
    return List.of(total(slots.get(0), call));
  }
}
