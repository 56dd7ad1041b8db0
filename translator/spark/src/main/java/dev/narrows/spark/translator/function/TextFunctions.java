package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import dev.narrows.spark.translator.version.Since40;
import dev.narrows.spark.translator.version.SparkFlags;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.BitLength;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.ConcatWs;
import org.apache.spark.sql.catalyst.expressions.Elt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.InitCap;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Mask;
import org.apache.spark.sql.catalyst.expressions.OctetLength;
import org.apache.spark.sql.catalyst.expressions.Overlay;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSpace;
import org.apache.spark.sql.catalyst.expressions.StringTranslate;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.ByteArray;

/** The plain functions of strings and binaries. */
final class TextFunctions {
  /** The languages for which ICU has case mappings of their own. */
  private static final Set<String> SPECIAL_CASING = Set.of("az", "el", "hy", "lt", "nl", "tr");

  private static final String ICU_MAPPINGS = "spark.sql.icu.caseMappings.enabled";

  private TextFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Substring.class, TextFunctions::substring)
        .add(Concat.class, TextFunctions::concat)
        .add(Reverse.class, TextFunctions::reverse)
        .add(Upper.class, changeCase("upper"))
        .add(Lower.class, changeCase("lower"))
        .add(InitCap.class, changeCase("initcap"))
        .add(Length.class, TextFunctions::length)
        .add(OctetLength.class, Extension.STRING, "octet_length")
        .add(BitLength.class, TextFunctions::bitLength)
        .add(ConcatWs.class, TextFunctions::concatSeparated)
        .add(Elt.class, TextFunctions::pick)
        .add(StringTrim.class, trim("trim"))
        .add(StringTrimLeft.class, trim("ltrim"))
        .add(StringTrimRight.class, trim("rtrim"))
        .add(StringLPad.class, pad(Extension.STRING, "lpad"))
        .add(StringRPad.class, pad(Extension.STRING, "rpad"))
        .add(StringRepeat.class, Extension.STRING, "repeat")
        .add(StringSpace.class, TextFunctions::space)
        .add(StringReplace.class, Extension.STRING, "replace")
        .add(StringTranslate.class, own("spark_translate"))
        .add(Overlay.class, own("spark_overlay"))
        .add(Mask.class, TextFunctions::mask)
        .addStatic(ExpressionImplUtils.class, "quote", TextFunctions::quote)
        .addStatic(ByteArray.class, "lpad", pad(Extension.SPARK_TEXT, "spark_lpad"))
        .addStatic(ByteArray.class, "rpad", pad(Extension.SPARK_TEXT, "spark_rpad"))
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

  /** NULL if any of the strings or binaries is. */
  static Term concat(List<Term> parts, Scope scope) {
    return parts.isEmpty()
        ? Literals.of("")
        : scope
            .call(Extension.STRING, "concat")
            .option("null_handling", "ACCEPT_NULLS")
            .of(parts)
            .returning(parts.get(0).type());
  }

  private static Term substring(Substring substring, Scope scope) {
    int position = TextConstants.integer(substring.pos()).orElse(-1);
    int length = TextConstants.integer(substring.len()).orElse(-1);
    Quirk.SUBSTRING_OF_BINARY_OVERFLOWS.refuseWhen(
        position < 0 && substring.dataType() instanceof BinaryType,
        "A substring of a binary from a position that may be negative");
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
      return ArrayFunctions.concat(concat, scope);
    }
    return concat(scope.children(concat), scope);
  }

  private static Term reverse(Reverse reverse, Scope scope) {
    if (reverse.dataType() instanceof ArrayType) {
      return ArrayFunctions.reverse(reverse, scope);
    }
    Unsupported.when(reverse.dataType() instanceof BinaryType, "The function reverse of a binary");
    return scope.call(Extension.STRING, "reverse").like(reverse);
  }

  private static ExpressionTable.Translation<Expression> changeCase(String name) {
    return (expression, scope) -> {
      Unsupported.when(
          SPECIAL_CASING.contains(Locale.getDefault().getLanguage()),
          "Changing case in the language of this JVM");
      OptionalInt icu = Since40.unicodeOfIcu();
      if (icu.isEmpty()) {
        return scope.call(Extension.SPARK_TEXT, "spark_jvm_" + name).like(expression);
      }
      if (!SparkFlags.isOn(ICU_MAPPINGS)) {
        throw new Unsupported(
            "The JVM's case mappings are not supported. Set " + ICU_MAPPINGS + "=true");
      }
      int unicode = icu.getAsInt();
      Unsupported.when(unicode != 16 && unicode != 17, "Changing case as this version of ICU does");
      return scope.call(Extension.SPARK_TEXT, "spark_" + name).like(expression);
    };
  }

  private static Term length(Length length, Scope scope) {
    boolean isBinary = length.child().dataType() instanceof BinaryType;
    return scope.call(Extension.STRING, isBinary ? "octet_length" : "char_length").like(length);
  }

  private static Term bitLength(BitLength length, Scope scope) {
    Term bytes = scope.call(Extension.STRING, "octet_length").like(length);
    return scope
        .call(Extension.ARITHMETIC, "multiply")
        .of(bytes, Literals.of(Byte.SIZE))
        .returning(length.dataType());
  }

  private static Term concatSeparated(ConcatWs concat, Scope scope) {
    List<Term> parts = scope.children(concat);
    Term separator = parts.get(0);
    Call call = scope.call(Extension.STRING, "concat_ws");
    for (Term part : parts) {
      call.of(
          part.type() instanceof ArrayType
              ? scope
                  .call(Extension.SPARK_TEXT, "spark_join_present")
                  .of(part, separator)
                  .returning(concat.dataType())
              : part);
    }
    return call.returning(concat.dataType());
  }

  private static Term pick(Elt pick, Scope scope) {
    List<Term> arguments = scope.children(pick);
    List<Term> choices = arguments.subList(1, arguments.size());
    Term number =
        pick.failOnError()
            ? scope
                .call(Extension.SPARK_TEXT, "spark_require_choice")
                .of(arguments.get(0), Literals.of(choices.size()))
                .returning(DataTypes.IntegerType)
            : arguments.get(0);
    List<Term> conditions =
        IntStream.rangeClosed(1, choices.size())
            .mapToObj(choice -> scope.test("equal", number, Literals.of(choice)))
            .toList();
    return Terms.choose(conditions, choices, Literals.nullOf(pick.dataType()));
  }

  private static ExpressionTable.Translation<Expression> trim(String name) {
    return (trim, scope) -> {
      List<Term> arguments = scope.children(trim);
      Term characters = arguments.size() > 1 ? arguments.get(1) : Literals.of(" ");
      return scope
          .call(Extension.STRING, name)
          .of(arguments.get(0), characters)
          .returning(trim.dataType());
    };
  }

  private static <E extends Expression> ExpressionTable.Translation<E> pad(
      Extension extension, String name) {
    return (pad, scope) -> {
      Quirk.NEGATIVE_PADDING_FAILS.refuseWhen(
          TextConstants.integer(pad.children().apply(1)).orElse(-1) < 0,
          "Padding to a length that may be negative");
      return scope.call(extension, name).like(pad);
    };
  }

  private static Term space(StringSpace space, Scope scope) {
    return scope.call(Extension.STRING, "repeat").of(Literals.of(" ")).like(space);
  }

  /** Spark has checked that each mask is NULL or one constant character. */
  private static Term mask(Mask mask, Scope scope) {
    Call call = scope.call(Extension.SPARK_TEXT, "spark_mask").of(mask.input());
    for (Expression character :
        List.of(mask.upperChar(), mask.lowerChar(), mask.digitChar(), mask.otherChar())) {
      call.of(
          Literals.of(
              Scope.constant(character, "A mask")
                  .map(given -> given.toString().codePointAt(0))
                  .orElse(-1)));
    }
    return call.returning(mask.dataType());
  }

  private static Term quote(StaticInvoke quote, Scope scope) {
    Term mark = Literals.of("'");
    Term escaped =
        scope
            .call(Extension.STRING, "replace")
            .of(quote.arguments().head())
            .of(mark, Literals.of("\\'"))
            .returning(quote.dataType());
    return concat(List.of(mark, escaped, mark), scope);
  }

  private static Term writeChar(StaticInvoke check, Scope scope) {
    Term limited = own("spark_limit_length").apply(check, scope);
    return scope
        .call(Extension.SPARK_TEXT, "spark_pad_spaces")
        .of(limited, scope.term(check.arguments().last()))
        .returning(check.dataType());
  }
}
