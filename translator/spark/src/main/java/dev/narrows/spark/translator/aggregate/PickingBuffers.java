package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;

/** The buffers of the aggregates that give one of their rows' values. */
final class PickingBuffers {
  private PickingBuffers() {}

  /** The minimum or the maximum so far. */
  static final class Extreme implements Buffer<DeclarativeAggregate> {
    @Override
    public List<Term> fill(DeclarativeAggregate function, AggregateCall call) {
      return merge(function, call.scope().children(function), call);
    }

    @Override
    public List<Term> merge(DeclarativeAggregate function, List<Term> slots, AggregateCall call) {
      return List.of(PickingFunctions.extreme(function instanceof Max, slots.get(0), call));
    }

    /** Of the two zeros, which are equal, the first is kept. */
    @Override
    public boolean dependsOnOrder(DeclarativeAggregate function) {
      return Zeros.areSigned(function.dataType()) || Zeros.areWithin(function.dataType());
    }
  }

  /** The first or the last value, and whether there has been one. */
  record End<F extends DeclarativeAggregate>(String name, Predicate<F> ignoresNulls)
      implements Buffer<F> {
    @Override
    public List<Term> fill(F function, AggregateCall call) {
      Scope scope = call.scope();
      boolean ignores = ignoresNulls.test(function);
      Term end = PickingFunctions.end(name, scope.children(function).get(0), ignores, call);
      return List.of(
          end,
          ignores
              ? scope.test("is_not_null", end)
              : scope.test("gt", call.count(), Literals.of(0L)));
    }

    @Override
    public List<Term> merge(F function, List<Term> slots, AggregateCall call) {
      Term isSet = slots.get(1);
      return List.of(
          PickingFunctions.end(name, slots.get(0), false, call.where(isSet)), call.any(isSet));
    }

    @Override
    public boolean dependsOnOrder(F function) {
      return true;
    }
  }
}
