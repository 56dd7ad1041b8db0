package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.relation.Rels;
import dev.narrows.spark.translator.version.Quirk;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.ListAgg;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;

/** The aggregates that keep all of their values. */
final class CollectingFunctions {
  private CollectingFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(CollectList.class, CollectingFunctions::list)
        .add(CollectSet.class, CollectingFunctions::set)
        .add(ListAgg.class, CollectingFunctions::text);
  }

  /** From Spark 4.2 on, RESPECT NULLS gives an array that may hold them. */
  static Term list(CollectList function, AggregateCall call) {
    Term value = call.argument(function.child());
    DataType type = function.dataType();
    Unsupported.when(
        call.distinct() && Zeros.areWithin(value.type()), "Collecting distinct nested floats");
    AggregateCall kept = ((ArrayType) type).containsNull() ? call : call.wherePresent(value);
    Term list =
        (call.distinct() ? kept : kept.inInputOrder())
            .measure(Extension.NARROWS, "array_agg", type, value);
    return orEmpty(list, call.scope());
  }

  static Term orEmpty(Term list, Scope scope) {
    return scope.coalesce(list, Literals.of(new GenericArrayData(new Object[0]), list.type()));
  }

  static Term set(CollectSet set, AggregateCall call) {
    requireSupported(set);
    Call values = call.function("spark_collect_set").of(settled(call.argument(set.child()), call));
    return orEmpty(call.withDistinct(true).measure(values, set.dataType()), call.scope());
  }

  static void requireSupported(CollectSet set) {
    Quirk.SETS_HAVE_THE_ORDER_OF_SCALA_2_12.refuseWhen(true, "collect_set with Scala 2.12");
    Unsupported.when(Zeros.areWithin(set.child().dataType()), "Collecting distinct nested floats");
    Unsupported.when(((ArrayType) set.dataType()).containsNull(), "collect_set with RESPECT NULLS");
  }

  /** Whether a set has each NaN, and which of the zeros, depends on Spark's version and plan. */
  static Term settled(Term value, AggregateCall call) {
    Scope scope = call.scope();
    return Zeros.areSigned(value.type())
        ? call.unless(
            scope.or(List.of(scope.test("is_nan", value), Zeros.isNegative(value, call))), value)
        : value;
  }

  static Term separator(ListAgg text) {
    return Literals.of(
        Scope.constant(text.delimiter(), "A delimiter").orElse(null), text.dataType());
  }

  private static Term text(ListAgg text, AggregateCall call) {
    DataType type = text.dataType();
    Term value = call.argument(text.child());
    Term separator = separator(text);
    List<SortOrder> order = Scala.list(text.orderExpressions());
    Unsupported.when(
        call.distinct()
            && !order.stream().allMatch(key -> key.child().semanticEquals(text.child())),
        "listagg of distinct values, sorted by something else,");
    Unsupported.when(
        call.measures().isWindow() && !order.isEmpty(), "A sorted listagg over a window");
    AggregateCall sorted = call.sortedBy(Rels.sortFields(order, call.scope()));
    return (call.distinct() ? sorted : sorted.inInputOrder())
        .measure(Extension.NARROWS, "string_agg", type, value, separator);
  }
}
