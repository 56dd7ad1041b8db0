package dev.narrows.spark.translator.function;

import static dev.narrows.spark.translator.function.TextFunctions.own;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FindInSet;
import org.apache.spark.sql.catalyst.expressions.Levenshtein;
import org.apache.spark.sql.catalyst.expressions.SoundEx;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringLocate;
import org.apache.spark.sql.catalyst.expressions.StringSplitSQL;
import org.apache.spark.sql.catalyst.expressions.SubstringIndex;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/** Functions that look for plain text in a string or binary, or compare two. */
final class SearchFunctions {
  private SearchFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(StringInstr.class, Extension.STRING, "strpos")
        .add(StringLocate.class, SearchFunctions::locate)
        .add(SubstringIndex.class, own("spark_substring_index"))
        .add(StringSplitSQL.class, own("spark_split_at"))
        .add(FindInSet.class, own("spark_find_in_set"))
        .add(Levenshtein.class, SearchFunctions::editDistance)
        .add(SoundEx.class, own("spark_soundex"))
        .addStatic(ByteArrayMethods.class, "contains", own("spark_contains"))
        .addStatic(ByteArrayMethods.class, "startsWith", own("spark_starts_with"))
        .addStatic(ByteArrayMethods.class, "endsWith", own("spark_ends_with"));
  }

  /**
   * Whether it is what Spark makes of split_part, and needs no list. Spark fails on the least int.
   */
  static boolean isSplitPart(ElementAt element) {
    return element.left() instanceof StringSplitSQL
        && TextConstants.integer(element.right())
            .filter(field -> field != Integer.MIN_VALUE)
            .isPresent()
        && !element.failOnError()
        && Scala.optional(element.defaultValueOutOfBound())
            .flatMap(TextConstants::string)
            .equals(Optional.of(""));
  }

  static Term splitPart(ElementAt element, Scope scope) {
    return scope
        .call(Extension.NARROWS, "split_part")
        .of(scope.children(element.left()))
        .of(element.right())
        .returning(element.dataType());
  }

  /** Without a start the position is 0, and not NULL. */
  private static Term locate(StringLocate locate, Scope scope) {
    Term position = own("spark_locate").apply(locate, scope);
    return locate.start().nullable()
        ? Terms.choose(scope.test("is_null", scope.term(locate.start())), Literals.of(0), position)
        : position;
  }

  private static Term editDistance(Levenshtein call, Scope scope) {
    Term distance =
        scope
            .call(Extension.NARROWS, "levenshtein")
            .of(call.left(), call.right())
            .returning(call.dataType());
    if (call.threshold().isEmpty()) {
      return distance;
    }
    Expression threshold = call.threshold().get();
    // Spark's interpreter takes NULL for 0, and its generated code gives NULL.
    Unsupported.when(threshold.nullable(), "A threshold of levenshtein that may be NULL");
    return scope
        .call(Extension.SPARK_TEXT, "spark_within")
        .of(distance)
        .of(threshold)
        .returning(call.dataType());
  }
}
