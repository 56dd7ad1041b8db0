package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.OrderKeys;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxMinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;

/** The aggregates that give one of their rows' values. Repeats make no difference to any. */
final class PickingFunctions {
  private PickingFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(Min.class, (min, call) -> extreme(false, call.argument(min.child()), call))
        .add(Max.class, (max, call) -> extreme(true, call.argument(max.child()), call))
        .add(MinBy.class, PickingFunctions::by)
        .add(MaxBy.class, PickingFunctions::by)
        .add(
            First.class,
            (first, call) -> end("first", call.argument(first.child()), first.ignoreNulls(), call))
        .add(
            Last.class,
            (last, call) -> end("last", call.argument(last.child()), last.ignoreNulls(), call))
        .add(PivotFirst.class, PickingFunctions::pivot);
  }

  /** Of equal values Spark keeps the first, which shows in the sign of a zero. */
  static Term extreme(boolean greatest, Term value, AggregateCall call) {
    DataType type = value.type();
    if (OrderKeys.mayHoldNull(type) || Zeros.areWithin(type)) {
      return atExtreme(greatest, value, value, false, call);
    }
    Term extreme = call.measure(Extension.ARITHMETIC, greatest ? "max" : "min", type, value);
    if (!Zeros.areSigned(type)) {
      return extreme;
    }
    Scope scope = call.scope();
    Term zero = Terms.choose(Zeros.isZero(value, scope), value, Literals.nullOf(type));
    return Terms.choose(Zeros.isZero(extreme, scope), end("first", zero, true, call), extreme);
  }

  private static Term by(MaxMinBy by, AggregateCall call) {
    Term key = call.argument(by.orderingExpr());
    return atExtreme(by instanceof MaxBy, call.argument(by.valueExpr()), key, true, call);
  }

  static Term atExtreme(
      boolean greatest, Term value, Term key, boolean lastWins, AggregateCall call) {
    Scope scope = call.scope();
    Term position = call.measures().position();
    Term tie =
        greatest == lastWins
            ? position
            : scope
                .call(Extension.ARITHMETIC, "negate")
                .option("overflow", "SILENT")
                .of(position)
                .returning(position.type());
    return call.withDistinct(false)
        .wherePresent(key)
        .measure(
            Extension.NARROWS,
            greatest ? "max_by" : "min_by",
            value.type(),
            value,
            Nested.struct(List.of(OrderKeys.of(key, scope), tie)));
  }

  static Term end(String name, Term value, boolean ignoresNulls, AggregateCall call) {
    if (call.measures() instanceof Over over && call.filter().isEmpty()) {
      return WindowFunctions.inFrame(name + "_value", ignoresNulls, over, value);
    }
    return (ignoresNulls ? call.wherePresent(value) : call)
        .withDistinct(false)
        .inInputOrder()
        .measure(Extension.NARROWS, name, value.type(), value);
  }

  private static Term pivot(PivotFirst pivot, AggregateCall call) {
    return Terms.list(pivoted(pivot, call), pivot.dataType());
  }

  /** Its input is grouped by the pivot column too, so each place in the array has one row. */
  static List<Term> pivoted(PivotFirst pivot, AggregateCall call) {
    Term column = call.argument(pivot.pivotColumn());
    Term value = call.argument(pivot.valueColumn());
    List<Object> choices = Scala.list(pivot.pivotColumnValues());
    DataType type = column.type();
    // Spark looks the column up among boxed values, whose equality is not SQL's.
    Unsupported.when(type instanceof BinaryType, "A pivot on a binary");
    Unsupported.when(
        Zeros.areSigned(type)
            && choices.stream()
                .anyMatch(
                    each -> each instanceof Number number && Double.isNaN(number.doubleValue())),
        "A pivot on NaN");
    Unsupported.when(
        choices.isEmpty() || pivot.pivotIndex().size() != choices.size(),
        "A pivot whose values repeat or are missing");
    Scope scope = call.scope();
    Term key =
        type instanceof AtomicType ? column : call.unless(scope.test("is_null", column), column);
    List<Term> values = new ArrayList<>();
    for (Object choice : choices) {
      values.add(
          call.where(scope.test("is_not_distinct_from", key, Literals.of(choice, type)))
              .measure(Extension.AGGREGATE_GENERIC, "any_value", value.type(), value));
    }
    return values;
  }
}
