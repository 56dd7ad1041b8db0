package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Term;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/**
 * A buffer whose only slot is the result so far.
 *
 * @param ofRows gives the result of the input's rows
 * @param ofResults gives the result of other results
 */
record ResultBuffer<F extends AggregateFunction>(
    AggregateTable.Translation<F> ofRows, BiFunction<Term, AggregateCall, Term> ofResults)
    implements Buffer<F> {
  /** For a function that can take its own results in the place of its argument. */
  static <F extends AggregateFunction> ResultBuffer<F> of(
      BiFunction<Term, AggregateCall, Term> aggregate) {
    return new ResultBuffer<>(
        (function, call) -> aggregate.apply(call.scope().children(function).get(0), call),
        aggregate);
  }

  @Override
  public List<Term> fill(F function, AggregateCall call) {
    return List.of(ofRows.apply(function, call));
  }

  @Override
  public List<Term> merge(F function, List<Term> slots, AggregateCall call) {
    return List.of(finish(function, slots, call));
  }

  @Override
  public Term finish(F function, List<Term> slots, AggregateCall call) {
    return ofResults.apply(slots.get(0), call);
  }
}
