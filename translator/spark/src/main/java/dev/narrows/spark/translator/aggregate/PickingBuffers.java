package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxMinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;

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

  /** The value at the least or the greatest key, and that key. */
  static final class By implements Buffer<MaxMinBy> {
    @Override
    public List<Term> fill(MaxMinBy by, AggregateCall call) {
      return merge(
          by, List.of(call.argument(by.valueExpr()), call.argument(by.orderingExpr())), call);
    }

    @Override
    public List<Term> merge(MaxMinBy by, List<Term> slots, AggregateCall call) {
      return Nested.fields(atExtreme(by, Nested.struct(slots), slots.get(1), call));
    }

    @Override
    public Term finish(MaxMinBy by, List<Term> slots, AggregateCall call) {
      return atExtreme(by, slots.get(0), slots.get(1), call);
    }

    /** Of equal keys, the last wins. */
    @Override
    public boolean dependsOnOrder(MaxMinBy by) {
      return true;
    }

    private static Term atExtreme(MaxMinBy by, Term value, Term key, AggregateCall call) {
      return PickingFunctions.atExtreme(by instanceof MaxBy, value, key, true, call);
    }
  }

  /** A slot for each value of the pivot column, which only one of a group's buffers can have. */
  static final class Pivot implements Buffer<PivotFirst> {
    @Override
    public List<Term> fill(PivotFirst pivot, AggregateCall call) {
      return PickingFunctions.pivoted(pivot, call);
    }

    @Override
    public List<Term> merge(PivotFirst pivot, List<Term> slots, AggregateCall call) {
      return slots.stream()
          .map(slot -> call.measure(Extension.AGGREGATE_GENERIC, "any_value", slot.type(), slot))
          .toList();
    }

    @Override
    public Term finish(PivotFirst pivot, List<Term> slots, AggregateCall call) {
      return Terms.list(merge(pivot, slots, call), pivot.dataType());
    }
  }
}
