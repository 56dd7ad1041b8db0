package dev.narrows.spark.translator.function;

import com.ibm.icu.lang.UCharacter;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InitCap;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;

/** The plain functions of strings and binaries. */
final class TextFunctions {
  /** The languages for which ICU has case mappings of their own. */
  private static final Set<String> SPECIAL_CASING = Set.of("az", "el", "hy", "lt", "nl", "tr");

  private TextFunctions() {}

  static void addTo(ExpressionTable table) {
    LikeFunctions.addTo(table);
    table
        .add(Substring.class, TextFunctions::substring)
        .add(Concat.class, TextFunctions::concat)
        .add(Reverse.class, TextFunctions::reverse)
        .add(Upper.class, changeCase("spark_upper"))
        .add(Lower.class, changeCase("spark_lower"))
        .add(InitCap.class, changeCase("spark_initcap"))
        .add(Length.class, TextFunctions::length)
        .addStatic(CharVarcharCodegenUtils.class, "readSidePadding", own("spark_pad_spaces"))
        .addStatic(
            CharVarcharCodegenUtils.class, "varcharTypeWriteSideCheck", own("spark_limit_length"))
        .addStatic(
            CharVarcharCodegenUtils.class, "charTypeWriteSideCheck", TextFunctions::writeChar);
  }

  /** One of our functions of the same arguments. */
  static <E extends Expression> ExpressionTable.Translation<E> own(String name) {
    return (expression, scope) -> scope.call(Extension.SPARK_TEXT, name).like(expression);
  }

  private static Term substring(Substring substring, Scope scope) {
    int position = TextConstants.integer(substring.pos()).orElse(-1);
    int length = TextConstants.integer(substring.len()).orElse(-1);
    if (position < 0 || length < 0 || substring.dataType() instanceof BinaryType) {
      return scope.call(Extension.SPARK_TEXT, "spark_substring").like(substring);
    }
    return scope
        .call(Extension.STRING, "substring")
        .of(
            scope.term(substring.str()),
            Literals.of(Math.max(position, 1L)),
            Literals.of((long) length))
        .returning(substring.dataType());
  }

  private static Term concat(Concat concat, Scope scope) {
    if (concat.dataType() instanceof ArrayType) {
      return NestedFunctions.concat(concat, scope);
    }
    return concat.children().isEmpty()
        ? Literals.of("")
        : scope
            .call(Extension.STRING, "concat")
            .option("null_handling", "ACCEPT_NULLS")
            .like(concat);
  }

  private static Term reverse(Reverse reverse, Scope scope) {
    if (reverse.dataType() instanceof ArrayType) {
      return NestedFunctions.reverse(reverse, scope);
    }
    Unsupported.when(reverse.dataType() instanceof BinaryType, "The function reverse of a binary");
    return scope.call(Extension.STRING, "reverse").like(reverse);
  }

  private static ExpressionTable.Translation<Expression> changeCase(String name) {
    return (expression, scope) -> {
      if (!(Boolean) SQLConf.get().getConf(SQLConf.ICU_CASE_MAPPINGS_ENABLED())) {
        throw new Unsupported(
            "The JVM's case mappings are not supported. Set"
                + " spark.sql.icu.caseMappings.enabled=true");
      }
      Unsupported.when(
          SPECIAL_CASING.contains(Locale.getDefault().getLanguage()),
          "Changing case in the language of this JVM");
      int unicode = UCharacter.getUnicodeVersion().getMajor();
      Unsupported.when(unicode != 16 && unicode != 17, "Changing case as this version of ICU does");
      return scope.call(Extension.SPARK_TEXT, name).like(expression);
    };
  }

  private static Term length(Length length, Scope scope) {
    boolean isBinary = length.child().dataType() instanceof BinaryType;
    return scope.call(Extension.STRING, isBinary ? "octet_length" : "char_length").like(length);
  }

  private static Term writeChar(StaticInvoke check, Scope scope) {
    Term limited = own("spark_limit_length").apply(check, scope);
    return scope
        .call(Extension.SPARK_TEXT, "spark_pad_spaces")
        .of(limited, scope.term(check.arguments().last()))
        .returning(check.dataType());
  }
}
