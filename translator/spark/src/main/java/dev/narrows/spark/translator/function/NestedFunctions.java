package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MapEntries;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;

/** Builds arrays and structs, and reads the parts of nested values. */
final class NestedFunctions {
  private NestedFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(
            CreateNamedStruct.class,
            (struct, scope) ->
                Terms.struct(scope.terms(Scala.list(struct.valExprs())), struct.dataType()))
        .add(
            CreateArray.class,
            (array, scope) -> Nested.list(scope.children(array), array.dataType().elementType()))
        .add(
            GetStructField.class,
            (field, scope) -> Terms.member(scope.term(field.child()), field.ordinal()))
        .add(
            GetArrayStructFields.class,
            (fields, scope) ->
                Nested.map(
                    scope.term(fields.child()),
                    struct -> Terms.member(struct, fields.ordinal()),
                    scope))
        .add(GetArrayItem.class, NestedFunctions::item)
        .add(GetMapValue.class, Extension.SPARK_NESTED, "spark_map_value")
        .add(ElementAt.class, NestedFunctions::elementAt)
        .add(Size.class, NestedFunctions::size)
        .add(MapKeys.class, Extension.NARROWS, "map_keys")
        .add(MapValues.class, Extension.NARROWS, "map_values")
        .add(MapEntries.class, Extension.NARROWS, "map_entries");
  }

  private static Term item(GetArrayItem item, Scope scope) {
    Term list = scope.term(item.child());
    if (!item.failOnError()
        && item.ordinal() instanceof Literal literal
        && literal.value() instanceof Integer offset
        && offset >= 0) {
      return Nested.element(list, Literals.of(offset + 1L), scope);
    }
    Term position =
        Mode.of(item.failOnError())
            .onError(scope.call(Extension.SPARK_NESTED, "spark_position_of_offset"))
            .of(Nested.size(list, scope), scope.term(item.ordinal()))
            .returning(DataTypes.LongType);
    return Nested.element(list, position, scope);
  }

  private static Term elementAt(ElementAt element, Scope scope) {
    if (element.left().dataType() instanceof MapType) {
      return scope.call(Extension.SPARK_NESTED, "spark_map_value").like(element);
    }
    if (SearchFunctions.isSplitPart(element)) {
      return SearchFunctions.splitPart(element, scope);
    }
    Term list = scope.term(element.left());
    Term size = Nested.size(list, scope);
    Term position =
        scope
            .call(Extension.SPARK_NESTED, "spark_position")
            .option("outside", element.failOnError() ? "ERROR" : "ZERO")
            .of(size, scope.term(element.right()))
            .returning(DataTypes.LongType);
    Term found = Nested.element(list, position, scope);
    return Scala.optional(element.defaultValueOutOfBound())
        .map(
            fallback ->
                Terms.choose(
                    scope.test("equal", position, Literals.of(0L)), scope.term(fallback), found))
        .orElse(found);
  }

  private static Term size(Size size, Scope scope) {
    Term count = Terms.cast(Nested.size(scope.term(size.child()), scope), DataTypes.IntegerType);
    return size.legacySizeOfNull() ? scope.coalesce(count, Literals.of(-1)) : count;
  }
}
