package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Lambda;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MapFilter;
import org.apache.spark.sql.catalyst.expressions.MapZipWith;
import org.apache.spark.sql.catalyst.expressions.TransformKeys;
import org.apache.spark.sql.catalyst.expressions.TransformValues;
import org.apache.spark.sql.catalyst.expressions.ZipWith;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The functions that take a lambda. The engine's lambdas take one element, so where Spark's has
 * more variables, they are the fields of a list of structs.
 */
final class HigherOrderFunctions {
  private HigherOrderFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(ArrayTransform.class, HigherOrderFunctions::transform)
        .add(ArrayFilter.class, HigherOrderFunctions::filter)
        .add(ArrayExists.class, HigherOrderFunctions::exists)
        .add(
            ArrayForAll.class,
            (all, scope) -> match("all_match", all.argument(), all.function(), scope))
        .add(ArrayAggregate.class, HigherOrderFunctions::aggregate)
        .add(ZipWith.class, HigherOrderFunctions::zipWith)
        .add(MapFilter.class, HigherOrderFunctions::filterMap)
        .add(TransformKeys.class, HigherOrderFunctions::transformKeys)
        .add(TransformValues.class, HigherOrderFunctions::transformValues)
        .add(MapZipWith.class, HigherOrderFunctions::zipMaps);
  }

  private static Term transform(ArrayTransform transform, Scope scope) {
    Term list = scope.term(transform.argument());
    Expression function = transform.function();
    return takesOffset(function)
        ? transformFields(withOffsets(list, scope), function, (struct, value) -> value, scope)
        : Nested.transform(list, Lambda.of(function, scope), scope);
  }

  private static Term filter(ArrayFilter filter, Scope scope) {
    Term list = scope.term(filter.argument());
    if (!takesOffset(filter.function())) {
      return keep(list, Lambda.of(filter.function(), scope), scope);
    }
    Term kept = filterFields(withOffsets(list, scope), filter.function(), scope);
    return Nested.map(kept, pair -> Terms.member(pair, 0), scope);
  }

  private static Term exists(ArrayExists exists, Scope scope) {
    Term any = match("any_match", exists.argument(), exists.function(), scope);
    if (exists.followThreeValuedLogic()) {
      return any;
    }
    return Terms.unless(
        scope.test("is_null", scope.term(exists.argument())),
        scope.coalesce(any, Literals.of(false)));
  }

  private static Term match(String name, Expression list, Expression function, Scope scope) {
    return scope
        .call(Extension.LIST, name)
        .of(scope.term(list), Lambda.of(function, scope))
        .returning(DataTypes.BooleanType);
  }

  private static Term aggregate(ArrayAggregate aggregate, Scope scope) {
    Term list = scope.term(aggregate.argument());
    Term zero = scope.term(aggregate.zero());
    Term folded =
        scope
            .call(Extension.SPARK_NESTED, "spark_fold")
            .of(list, zero, Lambda.of(aggregate.merge(), scope))
            .returning(zero.type());
    Term finished =
        Lambda.isIdentity(aggregate.finish()) ? folded : apply(aggregate.finish(), folded, scope);
    return Terms.unless(scope.test("is_null", list), finished);
  }

  /** By way of a list of one, so that a value that fails does so even if the lambda ignores it. */
  private static Term apply(Expression function, Term value, Scope scope) {
    Term one = Nested.list(List.of(value), value.type());
    return Nested.element(
        Nested.transform(one, Lambda.of(function, scope), scope), Literals.of(1L), scope);
  }

  private static Term zipWith(ZipWith zip, Scope scope) {
    Term pairs =
        ArrayFunctions.zip("spark_zip", scope.terms(List.of(zip.left(), zip.right())), scope);
    return transformFields(pairs, zip.function(), (pair, value) -> value, scope);
  }

  private static Term filterMap(MapFilter filter, Scope scope) {
    Term entries = Nested.entries(scope.term(filter.argument()), scope);
    Term kept = filterFields(entries, filter.function(), scope);
    return MapFunctions.build(kept, filter.dataType(), MapFunctions.ZeroKeys.ALWAYS, scope);
  }

  private static Term transformKeys(TransformKeys transform, Scope scope) {
    Term entries =
        transformFields(
            Nested.entries(scope.term(transform.argument()), scope),
            transform.function(),
            (entry, key) -> Nested.struct(List.of(key, Terms.member(entry, 1))),
            scope);
    return MapFunctions.build(
        entries, transform.dataType(), MapFunctions.ZeroKeys.IF_REBUILT, scope);
  }

  private static Term transformValues(TransformValues transform, Scope scope) {
    Term entries = Nested.entries(scope.term(transform.argument()), scope);
    return withValues(entries, transform.function(), transform.dataType(), scope);
  }

  private static Term zipMaps(MapZipWith zip, Scope scope) {
    // Its settings and its patch release decide what Spark makes of NaN and -0.0 here.
    Unsupported.when(Casts.isFloat(zip.keyType()), "map_zip_with of float keys");
    DataType triple =
        Nested.structType(List.of(zip.keyType(), zip.leftValueType(), zip.rightValueType()));
    Term triples =
        scope
            .call(Extension.SPARK_NESTED, "spark_map_zip")
            .of(zip.left(), zip.right())
            .returning(DataTypes.createArrayType(triple));
    return withValues(triples, zip.function(), zip.dataType(), scope);
  }

  /** A map from the first field of each struct to the lambda's value. */
  private static Term withValues(Term structs, Expression function, DataType type, Scope scope) {
    Term entries =
        transformFields(
            structs,
            function,
            (struct, value) -> Nested.struct(List.of(Terms.member(struct, 0), value)),
            scope);
    return Nested.fromEntries(entries, type, scope);
  }

  private static Term transformFields(
      Term structs, Expression function, BinaryOperator<Term> result, Scope scope) {
    Term lambda = Lambda.ofFields(Nested.elementType(structs), function, result, scope);
    return Nested.transform(structs, lambda, scope);
  }

  private static Term filterFields(Term structs, Expression function, Scope scope) {
    Term test =
        Lambda.ofFields(Nested.elementType(structs), function, (struct, value) -> value, scope);
    return keep(structs, test, scope);
  }

  static Term keep(Term list, Term test, Scope scope) {
    return scope.call(Extension.LIST, "filter").of(list, test).returning(list.type());
  }

  private static boolean takesOffset(Expression function) {
    return Lambda.variablesOf(function).size() == 2;
  }

  private static Term withOffsets(Term list, Scope scope) {
    Term offsets =
        scope
            .call(Extension.SPARK_NESTED, "spark_offsets")
            .of(list)
            .returning(DataTypes.createArrayType(DataTypes.IntegerType));
    return ArrayFunctions.zip("spark_zip", List.of(list, offsets), scope);
  }
}
