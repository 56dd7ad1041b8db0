package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import dev.narrows.spark.translator.version.SparkFlags;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpExtract;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractAll;
import org.apache.spark.sql.catalyst.expressions.RegExpInStr;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;
import org.apache.spark.sql.types.DataTypes;

/** The functions of Java's regular expressions. */
final class RegexFunctions {
  /** Since this version of Java, a word boundary knows only the letters of ASCII. */
  private static final int ASCII_WORDS_SINCE = 19;

  private static final String TRUNCATED_SPLITS = "spark.sql.legacy.truncateForEmptyRegexSplit";

  private RegexFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(RLike.class, search("spark_rlike"))
        .add(RegExpExtract.class, search("spark_regexp_extract"))
        .add(RegExpExtractAll.class, search("spark_regexp_extract_all"))
        .add(RegExpReplace.class, search("spark_regexp_replace"))
        .add(RegExpInStr.class, RegexFunctions::position)
        .add(StringSplit.class, RegexFunctions::split);
  }

  /** A call that matches as this Java, and so Spark, does. */
  static Call call(String name, Scope scope) {
    boolean isRecent = Runtime.version().feature() >= ASCII_WORDS_SINCE;
    return scope.call(Extension.SPARK_TEXT, name).option("syntax", isRecent ? "JAVA" : "JAVA_17");
  }

  /** Spark may fail on a constant that is not valid even if there are no rows. */
  static void requireValid(String pattern) {
    Unsupported.when(
        pattern.contains("\\X") || pattern.contains("\\b{g}"),
        "A regular expression that reads graphemes");
    try {
      Pattern.compile(pattern);
    } catch (PatternSyntaxException invalid) {
      throw Unsupported.of("A regular expression that is not valid");
    }
  }

  private static ExpressionTable.Translation<Expression> search(String name) {
    return (search, scope) -> {
      TextConstants.string(search.children().apply(1)).ifPresent(RegexFunctions::requireValid);
      return call(name, scope).like(search);
    };
  }

  /** Spark ignores the group, unless it is NULL. */
  private static Term position(RegExpInStr search, Scope scope) {
    TextConstants.string(search.regexp()).ifPresent(RegexFunctions::requireValid);
    Term position =
        call("spark_regexp_instr", scope)
            .of(search.subject(), search.regexp())
            .returning(search.dataType());
    Unsupported.when(
        TextConstants.integer(search.idx()).isEmpty(),
        "A group of regexp_instr that varies or is NULL");
    return position;
  }

  private static Term split(StringSplit split, Scope scope) {
    requireWholeSplits(split.regex(), TextConstants.integer(split.limit()).orElse(1));
    return search("spark_split").apply(split, scope);
  }

  /** Splits a text as Spark's split does. The pattern is translated in the given scope. */
  static Term split(Term text, Expression pattern, int limit, Scope scope) {
    requireWholeSplits(pattern, limit);
    TextConstants.string(pattern).ifPresent(RegexFunctions::requireValid);
    return call("spark_split", scope)
        .of(text, scope.term(pattern), Literals.of(limit))
        .returning(DataTypes.createArrayType(DataTypes.StringType));
  }

  /** Spark once dropped the rest of the text when an empty pattern met the limit. */
  private static void requireWholeSplits(Expression pattern, int limit) {
    Release.SPARK_4_1.requireWhen(
        limit > 0 && TextConstants.string(pattern).orElse("").isEmpty(),
        "A limited split by a pattern that may be empty");
    Unsupported.when(SparkFlags.isOn(TRUNCATED_SPLITS), "The setting " + TRUNCATED_SPLITS);
  }
}
