package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.aggregate.Zeros;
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
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.ArrayAppend;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.ArrayExcept;
import org.apache.spark.sql.catalyst.expressions.ArrayInsert;
import org.apache.spark.sql.catalyst.expressions.ArrayIntersect;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.ArrayPosition;
import org.apache.spark.sql.catalyst.expressions.ArrayRemove;
import org.apache.spark.sql.catalyst.expressions.ArrayRepeat;
import org.apache.spark.sql.catalyst.expressions.ArraySetLike;
import org.apache.spark.sql.catalyst.expressions.ArrayUnion;
import org.apache.spark.sql.catalyst.expressions.ArraysOverlap;
import org.apache.spark.sql.catalyst.expressions.ArraysZip;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Flatten;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The functions that search, combine and rearrange arrays. */
final class ArrayFunctions {
  private static final Extension OWN = Extension.SPARK_NESTED;

  /** Earlier patch releases tell -0.0 from 0.0 in some of their sets, and not in others. */
  private static final boolean SETS_HAVE_ONE_ZERO =
      declares(ArraySetLike.class, "normalizedElement")
          && declares(ArraysOverlap.class, "normalizeElement");

  private ArrayFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(ArrayContains.class, OWN, "spark_array_contains")
        .add(ArrayPosition.class, OWN, "spark_array_position")
        .add(ArrayRemove.class, OWN, "spark_array_remove")
        .add(ArrayRepeat.class, OWN, "spark_repeat_element")
        .add(Flatten.class, OWN, "spark_flatten")
        .add(Slice.class, OWN, "spark_slice")
        .add(
            ArrayInsert.class,
            (insert, scope) ->
                scope
                    .call(
                        OWN,
                        insert.legacyNegativeIndex()
                            ? "spark_array_insert_legacy"
                            : "spark_array_insert")
                    .like(insert))
        .add(ArrayAppend.class, ArrayFunctions::append)
        .add(ArraysZip.class, ArrayFunctions::zip)
        .add(ArrayJoin.class, ArrayFunctions::join)
        .add(ArrayDistinct.class, ofSets("spark_array_distinct"))
        .add(ArrayExcept.class, ofSets("spark_array_except"))
        .add(ArrayIntersect.class, ofSets("spark_array_intersect"))
        .add(ArraysOverlap.class, ofSets("spark_arrays_overlap"))
        .add(ArrayUnion.class, ArrayFunctions::union);
  }

  static Term concat(Concat concat, Scope scope) {
    return concat(scope.children(concat), concat.dataType(), scope);
  }

  /** A NULL among the lists gives NULL. */
  static Term concat(List<Term> lists, DataType type, Scope scope) {
    return scope.call(OWN, "spark_flatten").of(Nested.list(lists, type)).returning(type);
  }

  static Term reverse(Reverse reverse, Scope scope) {
    return scope.call(OWN, "spark_array_reverse").like(reverse);
  }

  /** A list of structs, with a field for each list. */
  static Term zip(String function, List<Term> lists, Scope scope) {
    DataType struct = Nested.structType(lists.stream().map(Nested::elementType).toList());
    return scope.call(OWN, function).of(lists).returning(DataTypes.createArrayType(struct));
  }

  /** Later versions than 3.5 make this insertion of it themselves. */
  private static Term append(ArrayAppend append, Scope scope) {
    return scope
        .call(OWN, "spark_array_insert")
        .of(scope.term(append.left()), Literals.of(-1), scope.term(append.right()))
        .returning(append.dataType());
  }

  private static Term zip(ArraysZip zip, Scope scope) {
    return zip("spark_zip", scope.children(zip), scope);
  }

  private static Term join(ArrayJoin join, Scope scope) {
    Term texts = scope.term(join.array());
    if (join.nullReplacement().isDefined()) {
      Expression replacement = join.nullReplacement().get();
      Term replace =
          Lambda.of(
              DataTypes.StringType,
              (text, inner) -> inner.coalesce(text, inner.term(replacement)),
              scope);
      Term isNull =
          scope.or(
              List.of(
                  scope.test("is_null", texts), scope.test("is_null", scope.term(replacement))));
      texts = Terms.unless(isNull, Nested.transform(texts, replace, scope));
    }
    return scope
        .call(Extension.NARROWS, "list_join")
        .of(texts, scope.term(join.delimiter()))
        .returning(join.dataType());
  }

  private static ExpressionTable.Translation<Expression> ofSets(String function) {
    return (call, scope) ->
        scope.call(OWN, function).of(sets(call, scope)).returning(call.dataType());
  }

  private static Term union(ArrayUnion union, Scope scope) {
    return scope
        .call(OWN, "spark_array_distinct")
        .of(concat(sets(union, scope), union.dataType(), scope))
        .returning(union.dataType());
  }

  private static List<Term> sets(Expression call, Scope scope) {
    List<Term> lists = scope.children(call);
    Unsupported.when(
        !SETS_HAVE_ONE_ZERO && Zeros.areWithin(lists.get(0).type()),
        "An array of floats as a set, in this release of Spark,");
    return lists.stream().map(list -> Zeros.unsignedWithin(list, scope)).toList();
  }

  private static boolean declares(Class<?> owner, String method) {
    return Stream.of(owner.getDeclaredMethods()).anyMatch(each -> each.getName().equals(method));
  }
}
