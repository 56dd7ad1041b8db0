package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.function.ArrayOrders;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.ListAgg;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** A value has its sort keys with it in a struct, unless it is its own only key. */
final class ListAggBuffer extends CollectionBuffer<ListAgg> {
  private static final int MOST_KEYS = 8;

  @Override
  DataType elementType(ListAgg text) {
    return text.needSaveOrderValue()
        ? Nested.structType(parts(text).stream().map(Expression::dataType).toList())
        : text.child().dataType();
  }

  @Override
  Term collect(ListAgg text, AggregateCall call) {
    Term value = call.argument(text.child());
    Term element =
        text.needSaveOrderValue() ? Nested.struct(call.scope().terms(parts(text))) : value;
    DataType type = DataTypes.createArrayType(element.type());
    Term list =
        call.wherePresent(value)
            .inInputOrder()
            .measure(Extension.NARROWS, "array_agg", type, element);
    return CollectingFunctions.orEmpty(list, call.scope());
  }

  /** Each sort keeps the order of its ties, so the last key goes first. */
  @Override
  public Term finish(ListAgg text, List<Term> slots, AggregateCall call) {
    Scope scope = call.scope();
    Term elements = super.finish(text, slots, call);
    List<SortOrder> order = Scala.list(text.orderExpressions());
    // A sort names its list twice, so the expression doubles with each key.
    Unsupported.when(order.size() > MOST_KEYS, "The buffer of a listagg with more than 8 keys");
    Term sorted = elements;
    for (int key = order.size(); key > 0; key--) {
      Term keys = part(text, sorted, key, scope);
      sorted = ArrayOrders.sortBy(sorted, keys, direction(order.get(key - 1)), scope);
    }
    Term separator = CollectingFunctions.separator(text);
    Term joined =
        scope
            .call(Extension.NARROWS, "list_join")
            .of(part(text, sorted, 0, scope), scope.coalesce(separator, empty(text.dataType())))
            .returning(text.dataType());
    return call.nullWhere(
        scope.test("equal", Nested.size(elements, scope), Literals.of(0L)), joined);
  }

  private static List<Expression> parts(ListAgg text) {
    Stream<Expression> keys =
        Scala.<SortOrder>list(text.orderExpressions()).stream().map(SortOrder::child);
    return Stream.concat(Stream.of(text.child()), keys).toList();
  }

  private static Term part(ListAgg text, Term elements, int index, Scope scope) {
    return text.needSaveOrderValue()
        ? Nested.map(elements, element -> Terms.member(element, index), scope)
        : elements;
  }

  private static String direction(SortOrder key) {
    return key.direction().sql() + "_" + key.nullOrdering().sql().replace(' ', '_');
  }

  private static Term empty(DataType type) {
    return type instanceof StringType ? Literals.of("") : Literals.of(new byte[0], type);
  }
}
