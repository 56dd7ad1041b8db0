package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;

/**
 * How one kind of Spark's functions keeps its state between the halves of an aggregate. A buffer is
 * a list of slots. Where there are no rows, the slots have Spark's initial values.
 */
interface Buffer<F extends AggregateFunction> {
  /** The buffer of a group's rows. */
  List<Term> fill(F function, AggregateCall call);

  /** The buffer of a group's buffers, whose slots are fields of the input. */
  List<Term> merge(F function, List<Term> slots, AggregateCall call);

  /** The result of a group's buffers. */
  default Term finish(F function, List<Term> slots, AggregateCall call) {
    return evaluate((DeclarativeAggregate) function, merge(function, slots, call), call);
  }

  default boolean dependsOnOrder(F function) {
    return false;
  }

  /** Spark's own last step, translated over a merged buffer. */
  static Term evaluate(DeclarativeAggregate function, List<Term> merged, AggregateCall call) {
    List<Attribute> names = Scala.list(function.aggBufferAttributes());
    Map<ExprId, Term> slots = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      slots.put(names.get(index).exprId(), merged.get(index));
    }
    return call.scope()
        .knowing(
            expression ->
                expression instanceof Attribute slot
                    ? Optional.ofNullable(slots.get(slot.exprId()))
                    : Optional.empty())
        .term(function.evaluateExpression());
  }
}
