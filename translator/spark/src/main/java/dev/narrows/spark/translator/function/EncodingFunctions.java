package dev.narrows.spark.translator.function;

import static dev.narrows.spark.translator.function.TextFunctions.own;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Ascii;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Chr;
import org.apache.spark.sql.catalyst.expressions.Encode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.Hex;
import org.apache.spark.sql.catalyst.expressions.StringDecode;
import org.apache.spark.sql.catalyst.expressions.UnBase64;
import org.apache.spark.sql.catalyst.expressions.Unhex;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.BinaryType;

/** Functions between characters, bytes and digits. */
final class EncodingFunctions {
  private static final String UTF_8 = "utf-8";
  private static final Set<String> CHARSETS =
      Set.of("us-ascii", "iso-8859-1", UTF_8, "utf-16be", "utf-16le", "utf-16", "utf-32");

  private EncodingFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Ascii.class, Extension.NARROWS, "ascii")
        .add(Chr.class, own("spark_chr"))
        .add(Hex.class, own("spark_hex"))
        .add(
            Unhex.class,
            (unhex, scope) -> call("spark_unhex", Mode.of(unhex.failOnError()), scope).like(unhex))
        .addStatic(Base64.class, "encode", own("spark_base64"))
        .add(UnBase64.class, EncodingFunctions::fromBase64)
        .addStatic(Encode.class, "encode", EncodingFunctions::encode)
        .addStatic(StringDecode.class, "decode", EncodingFunctions::decode)
        .addInvoke(
            "isValid",
            (test, scope) -> ofBytes(scope.call(Extension.SPARK_TEXT, "spark_is_utf8"), test))
        .addInvoke(
            "makeValid",
            (repair, scope) ->
                ofBytes(scope.call(Extension.SPARK_TEXT, "spark_repair_utf8"), repair))
        .addStatic(ExpressionImplUtils.class, "validateUTF8String", validate(Mode.ANSI))
        .addStatic(ExpressionImplUtils.class, "tryValidateUTF8String", validate(Mode.TRY));
    // Later versions than 3.5 replace these with the static calls above.
    table
        .add(Encode.class, EncodingFunctions::encode)
        .add(StringDecode.class, EncodingFunctions::decode);
  }

  private static Call call(String name, Mode mode, Scope scope) {
    return mode.onError(scope.call(Extension.SPARK_TEXT, name));
  }

  /** Even the form that is not strict fails on misplaced padding. */
  private static Term fromBase64(UnBase64 digits, Scope scope) {
    return call("spark_unbase64", Mode.ANSI, scope)
        .of(digits.child())
        .of(Literals.of(digits.failOnError()))
        .returning(digits.dataType());
  }

  /** The legacy settings only change the rows on which Narrows fails, here and in decoding. */
  private static Term encode(Expression encode, Scope scope) {
    Expression text = encode.children().head();
    Expression charset = encode.children().apply(1);
    Call call =
        isUtf8(charset)
            ? scope.call(Extension.NARROWS, "decode").enumeration("UTF8").of(text)
            : scope.call(Extension.SPARK_TEXT, "spark_encode").of(text, charset);
    return call.returning(encode.dataType());
  }

  private static Term decode(Expression decode, Scope scope) {
    Expression bytes = decode.children().head();
    Expression charset = decode.children().apply(1);
    Call call =
        isUtf8(charset)
            ? scope.call(Extension.SPARK_TEXT, "spark_validate_utf8").of(bytes)
            : scope.call(Extension.SPARK_TEXT, "spark_decode").of(bytes, charset);
    return call.returning(decode.dataType());
  }

  /** Refuses a constant that names no standard character set. */
  private static boolean isUtf8(Expression charset) {
    Optional<String> name =
        TextConstants.string(charset).map(given -> given.toLowerCase(Locale.ROOT));
    Unsupported.when(name.isPresent() && !CHARSETS.contains(name.get()), "This character set");
    return name.equals(Optional.of(UTF_8));
  }

  private static ExpressionTable.Translation<StaticInvoke> validate(Mode mode) {
    return (check, scope) -> ofBytes(call("spark_validate_utf8", mode, scope), check);
  }

  /** Leaves out a cast of bytes to a string, which would fail on just the values in question. */
  private static Term ofBytes(Call call, Expression function) {
    Expression text = function.children().head();
    Types.toProto(text.dataType());
    return call.of(
            text instanceof Cast cast && cast.child().dataType() instanceof BinaryType
                ? cast.child()
                : text)
        .returning(function.dataType());
  }
}
