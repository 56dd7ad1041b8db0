package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Lambda;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.OrderKeys;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.MapSort;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;

/** The functions that depend on the order of an array's elements. */
public final class ArrayOrders {
  private static final Extension OWN = Extension.SPARK_NESTED;

  private ArrayOrders() {}

  static void addTo(ExpressionTable table) {
    table
        .add(SortArray.class, ArrayOrders::sort)
        .add(ArraySort.class, ArrayOrders::sortByComparator)
        .add(MapSort.class, ArrayOrders::sortByKeys)
        .add(ArrayMin.class, extreme("spark_array_min"))
        .add(ArrayMax.class, extreme("spark_array_max"));
  }

  private static Term sort(SortArray sort, Scope scope) {
    boolean ascends =
        (Boolean)
            Scope.constant(sort.ascendingOrder(), "A direction")
                .orElseThrow(() -> Unsupported.of("A direction that is NULL"));
    Term list = scope.term(sort.base());
    ArrayType type = (ArrayType) list.type();
    if (ascends && !type.containsNull() && Casts.isFloat(type.elementType())) {
      list = scope.call(OWN, "spark_require_zeros_in_order").of(list).returning(type);
    }
    return sortBy(list, list, ascends ? "ASC_NULLS_FIRST" : "DESC_NULLS_LAST", scope);
  }

  private static Term sortByComparator(ArraySort sort, Scope scope) {
    KeyComparator comparator = KeyComparator.of(sort.function());
    Term list = scope.term(sort.argument());
    UnaryOperator<Term> checked =
        key -> comparator.ordersNulls() ? key : requirePresent(key, scope);
    Term key = Lambda.ofVariable(comparator.variable(), comparator.key(), checked, scope);
    Term keys = Nested.transform(list, key, scope);
    return sortBy(list, keys, comparator.direction(), scope);
  }

  /** A comparator that gives NULL no one place sorts in a way that only Spark can tell. */
  private static Term requirePresent(Term key, Scope scope) {
    Term failure =
        scope
            .call(Extension.SPARK_NUMBER, "spark_raise_error")
            .of(Terms.cast(scope.test("is_null", key), DataTypes.StringType))
            .returning(DataTypes.BooleanType);
    return scope.coalesce(key, Casts.nullAfter(failure, key.type()));
  }

  /** Spark sorts a map before it groups by it. */
  private static Term sortByKeys(MapSort sort, Scope scope) {
    Term map = scope.term(sort.base());
    Term entries =
        sortBy(Nested.entries(map, scope), Nested.keys(map, scope), "ASC_NULLS_FIRST", scope);
    return Nested.fromEntries(entries, sort.dataType(), scope);
  }

  /** Sorts a list by another of the same length. Ties keep their order. */
  public static Term sortBy(Term list, Term keys, String direction, Scope scope) {
    return scope
        .call(OWN, "spark_sort_by")
        .enumeration(direction)
        .of(list, orderKeys(keys, scope))
        .returning(list.type());
  }

  private static ExpressionTable.Translation<UnaryExpression> extreme(String function) {
    return (extreme, scope) -> {
      Term keys = orderKeys(scope.term(extreme.child()), scope);
      Term key = scope.call(OWN, function).of(keys).returning(Nested.elementType(keys));
      return OrderKeys.valueOf(key, extreme.dataType(), scope);
    };
  }

  private static Term orderKeys(Term list, Scope scope) {
    return OrderKeys.mayHoldNull(Nested.elementType(list))
        ? Nested.map(list, element -> OrderKeys.of(element, scope), scope)
        : list;
  }
}
