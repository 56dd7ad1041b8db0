package dev.narrows.executor.substrait.aggregate;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.aggregate.AggregateFunction.Kind;
import dev.narrows.executor.function.aggregate.Entries;
import dev.narrows.executor.function.nested.ListText;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.packed.Direction;
import java.util.ArrayList;
import java.util.List;

/**
 * The aggregates that depend on the order of their rows. Each row becomes an entry that carries its
 * sort key, so the rows themselves are never sorted, and each call may have an order of its own.
 */
final class Sequences {
  private Sequences() {}

  static Expression list(AggregateCall call, Measures measures) {
    return collect(call, false, measures);
  }

  /** The list of the values that are not NULL. */
  static Expression present(AggregateCall call, Measures measures) {
    return collect(call, true, measures);
  }

  /** A NULL separator is none, as in PostgreSQL. */
  static Expression text(AggregateCall call, Measures measures) {
    Type type = call.value().type();
    Expression separator = call.arguments().getLast();
    call.require(type.physical() == PhysicalType.BYTES && separator.type().equals(type));
    Value constant = call.constant(separator, "separator");
    return Terms.call(
        ListText.join(type),
        present(call, measures),
        new Expression.Literal(type, constant.equals(Value.NULL) ? Value.of("") : constant));
  }

  static Expression first(AggregateCall call, Measures measures) {
    return end(isOrdered(call) ? Kind.MINIMUM : Kind.ANY_VALUE, call, measures);
  }

  static Expression last(AggregateCall call, Measures measures) {
    return end(isOrdered(call) ? Kind.MAXIMUM : Kind.LAST, call, measures);
  }

  /** With an order, it is the first value. NULLs are skipped unless the option says not to. */
  static Expression anyValue(AggregateCall call, Measures measures) {
    boolean skipsNulls =
        call.option("ignore_nulls", List.of("TRUE", "FALSE")).orElse("TRUE").equals("TRUE");
    if (call.order().isEmpty() || call.phase() != Phase.INITIAL_TO_RESULT) {
      return measures.state(Kind.ANY_VALUE, call.value());
    }
    int required = skipsNulls ? call.order().size() : Entries.NONE_REQUIRED;
    return pick(Kind.MINIMUM, call.order(), call.value(), required, measures);
  }

  /** The value of the row with the least or the greatest second argument. */
  static Recipe atExtreme(boolean greatest) {
    return (call, measures) -> {
      // A key that ascends is the cheapest to pack. Ties go to the first row in the call's order.
      List<Ordering> order = new ArrayList<>();
      order.add(new Ordering(call.arguments().getLast(), Direction.ASCENDING));
      call.order().forEach(tie -> order.add(greatest ? tie.reversed() : tie));
      return pick(greatest ? Kind.MAXIMUM : Kind.MINIMUM, order, call.value(), 0, measures);
    };
  }

  /** Intermediates may have keys, whatever the call that merges them says. */
  private static boolean isOrdered(AggregateCall call) {
    return !call.fullOrder().isEmpty() || call.phase().merges();
  }

  private static Expression end(Kind kind, AggregateCall call, Measures measures) {
    return pick(kind, call.fullOrder(), call.value(), Entries.NONE_REQUIRED, measures);
  }

  private static Expression pick(
      Kind kind, List<Ordering> order, Expression value, int required, Measures measures) {
    Expression entry = measures.state(kind, Terms.entry(order, value, required));
    return Terms.call(Entries.value(value.type()), entry);
  }

  private static Expression collect(AggregateCall call, boolean skipsNulls, Measures measures) {
    Expression value = call.value();
    List<Ordering> order = call.distinct() ? distinctOrder(call) : call.fullOrder();
    Expression entry = Terms.entry(order, value, skipsNulls ? order.size() : Entries.NONE_REQUIRED);
    return Terms.call(
        Entries.toList(value.type(), call.distinct()), measures.state(Kind.CONCATENATION, entry));
  }

  /**
   * Equal values must have equal keys, and others must not. Without an order they come out sorted,
   * as in PostgreSQL.
   */
  private static List<Ordering> distinctOrder(AggregateCall call) {
    if (!call.order().stream().map(Ordering::key).allMatch(call.arguments()::contains)) {
      throw QueryException.unsupported(
          "DISTINCT in " + call.name() + ", sorted by something other than its arguments,");
    }
    return List.of(
        call.order().stream()
            .filter(ordering -> ordering.key().equals(call.value()))
            .findFirst()
            .orElse(new Ordering(call.value(), Direction.ASCENDING)));
  }
}
