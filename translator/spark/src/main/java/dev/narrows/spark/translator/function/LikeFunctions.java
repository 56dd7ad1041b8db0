package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.LikeAll;
import org.apache.spark.sql.catalyst.expressions.LikeAny;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MultiLikeBase;
import org.apache.spark.sql.catalyst.expressions.NotLikeAll;
import org.apache.spark.sql.catalyst.expressions.NotLikeAny;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.types.DataTypes;

/** LIKE, and the tests that Spark makes of its simple patterns. */
final class LikeFunctions {
  private static final char BACKSLASH = '\\';

  private LikeFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(
            Like.class,
            (like, scope) -> like(scope.term(like.left()), like.right(), like.escapeChar(), scope))
        .add(StartsWith.class, part("starts_with", "", "%"))
        .add(EndsWith.class, part("ends_with", "%", ""))
        .add(Contains.class, part("contains", "%", "%"))
        .add(LikeAll.class, (all, scope) -> scope.and(each(all, scope)))
        .add(NotLikeAll.class, (all, scope) -> scope.and(each(all, scope)))
        .add(LikeAny.class, (any, scope) -> scope.or(each(any, scope)))
        .add(NotLikeAny.class, (any, scope) -> scope.or(each(any, scope)));
  }

  /** A constant part becomes a pattern again, for which the engine searches a batch at once. */
  private static ExpressionTable.Translation<BinaryExpression> part(
      String name, String before, String after) {
    return (test, scope) ->
        TextConstants.string(test.right())
            .map(part -> before + part.replaceAll("[%_\\\\]", "\\\\$0") + after)
            .map(pattern -> standardLike(scope.term(test.left()), Literals.of(pattern), scope))
            .orElseGet(() -> scope.call(Extension.STRING, name).like(test));
  }

  private static List<Term> each(MultiLikeBase test, Scope scope) {
    Term text = scope.term(test.child());
    boolean isNegated = test instanceof NotLikeAll || test instanceof NotLikeAny;
    return Scala.list(test.patterns()).stream()
        .map(pattern -> like(text, Literal.create(pattern, DataTypes.StringType), BACKSLASH, scope))
        .map(match -> isNegated ? scope.not(match) : match)
        .toList();
  }

  private static Term like(Term text, Expression pattern, char escape, Scope scope) {
    Optional<String> constant = TextConstants.string(pattern);
    constant.ifPresent(given -> requireValid(given, escape));
    Quirk.LIKE_SPLITS_SURROGATE_PAIRS.refuseWhen(
        constant.filter(given -> given.codePoints().allMatch(Character::isBmpCodePoint)).isEmpty(),
        "A pattern of LIKE that varies or has a character beyond U+FFFF");
    Term standard = scope.term(pattern);
    if (constant
        .filter(given -> given.indexOf(escape) < 0 && given.indexOf(BACKSLASH) < 0)
        .isEmpty()) {
      standard =
          scope
              .call(Extension.SPARK_TEXT, "spark_like_pattern")
              .of(standard, Literals.of((int) escape))
              .returning(DataTypes.StringType);
    }
    return standardLike(text, standard, scope);
  }

  /** Spark fails on such a pattern even if there are no rows. */
  private static void requireValid(String pattern, char escape) {
    try {
      StringUtils.escapeLikeRegex(pattern, escape);
    } catch (Exception invalid) {
      throw Unsupported.of("A pattern with a misplaced escape");
    }
  }

  private static Term standardLike(Term text, Term pattern, Scope scope) {
    return scope.call(Extension.STRING, "like").of(text, pattern).returning(DataTypes.BooleanType);
  }
}
