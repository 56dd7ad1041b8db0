package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateFunction.AggregationInvocation;
import io.substrait.proto.AggregationPhase;
import io.substrait.proto.SortField;
import io.substrait.proto.SortField.SortDirection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * What a translation of an aggregate function works with.
 *
 * @param scope that of the input's rows
 * @param order in which the measures take their rows
 */
record AggregateCall(
    Scope scope,
    Measures measures,
    boolean distinct,
    Optional<Term> filter,
    List<SortField> order) {
  /** Spark makes both zeros positive before it looks for distinct values. */
  Term argument(Expression argument) {
    Term value = scope.term(argument);
    return distinct ? Zeros.unsigned(value, scope) : value;
  }

  /** A function, scalar or aggregate, that the engine has for the sake of Spark's aggregates. */
  Call function(String name) {
    return scope.call(Extension.SPARK_AGGREGATE, name);
  }

  /** Adds one of the engine's aggregates, under this call's DISTINCT, filter and order. */
  Term measure(Call function, DataType type) {
    AggregateFunction.Builder measure =
        function
            .aggregating(type)
            .addAllSorts(order)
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

  /** Whether any row meets the condition. */
  Term any(Term condition) {
    Term any = measure(Extension.BOOLEAN, "bool_or", DataTypes.BooleanType, condition);
    return scope.coalesce(any, Literals.of(false));
  }

  /** The same call, over only those of its rows that meet the condition. */
  AggregateCall where(Term condition) {
    Term both = filter.map(own -> scope.and(List.of(own, condition))).orElse(condition);
    return new AggregateCall(scope, measures, distinct, Optional.of(both), order);
  }

  AggregateCall wherePresent(Term value) {
    return where(scope.test("is_not_null", value));
  }

  AggregateCall withDistinct(boolean isDistinct) {
    return new AggregateCall(scope, measures, isDistinct, filter, order);
  }

  AggregateCall sortedBy(List<SortField> keys) {
    List<SortField> all = Stream.concat(order.stream(), keys.stream()).toList();
    return new AggregateCall(scope, measures, distinct, filter, all);
  }

  /** Ties follow the input, as they do in any case over a window. */
  AggregateCall inInputOrder() {
    if (measures.isWindow()) {
      return this;
    }
    SortField.Builder position =
        SortField.newBuilder()
            .setExpr(measures.position().proto())
            .setDirection(SortDirection.SORT_DIRECTION_ASC_NULLS_LAST);
    return sortedBy(List.of(position.build()));
  }

  /** The value, but a failure where the condition holds, which leaves the answer to Spark. */
  Term unless(Term unsettled, Term value) {
    Term fails = function("spark_unsettled").of(unsettled).returning(DataTypes.BooleanType);
    return Terms.choose(fails, Literals.nullOf(value.type()), value);
  }

  Term nullWhere(Term condition, Term value) {
    return Terms.choose(condition, Literals.nullOf(value.type()), value);
  }
}
