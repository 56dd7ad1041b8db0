package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateFunction.AggregationInvocation;
import io.substrait.proto.AggregationPhase;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * What a translation of an aggregate function works with.
 *
 * @param scope that of the input's rows
 */
record AggregateCall(Scope scope, Measures measures, boolean distinct, Optional<Term> filter) {
  Term argument(Expression argument) {
    return scope.term(argument);
  }

  /** Adds one of the engine's aggregates, under this call's DISTINCT and filter. */
  Term measure(Call function, DataType type) {
    AggregateFunction.Builder measure =
        function
            .aggregating(type)
            .setPhase(AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
            .setInvocation(
                distinct
                    ? AggregationInvocation.AGGREGATION_INVOCATION_DISTINCT
                    : AggregationInvocation.AGGREGATION_INVOCATION_ALL);
    return measures.add(measure.build(), type, filter);
  }

  Term measure(Extension extension, String name, DataType type, Term... arguments) {
    return measure(scope.call(extension, name).of(arguments), type);
  }

  Term count(Term... values) {
    return measure(Extension.AGGREGATE_GENERIC, "count", DataTypes.LongType, values);
  }

  /** The same call, over only those of its rows that meet the condition. */
  AggregateCall where(Term condition) {
    Term both = filter.map(own -> scope.and(List.of(own, condition))).orElse(condition);
    return new AggregateCall(scope, measures, distinct, Optional.of(both));
  }

  AggregateCall wherePresent(Term value) {
    return where(scope.test("is_not_null", value));
  }
}
