package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.FormatNumber;
import org.apache.spark.sql.catalyst.expressions.FormatString;
import org.apache.spark.sql.catalyst.expressions.ToCharacter;
import org.apache.spark.sql.catalyst.expressions.ToNumber;
import org.apache.spark.sql.catalyst.expressions.TryToNumber;
import org.apache.spark.sql.types.StringType;

/** Numbers and other values in a format of the user's. */
final class FormatFunctions {
  /** Digits and their groups, perhaps between some plain text. */
  private static final Pattern PLAIN_PICTURE = Pattern.compile("[$€£ ]*[#0,]*(\\.[#0]*)?[%$€£ ]*");

  private FormatFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(FormatString.class, StringFormat::translate)
        .add(FormatNumber.class, FormatFunctions::groupDigits)
        .add(ToNumber.class, toNumber(Mode.ANSI))
        .add(TryToNumber.class, toNumber(Mode.TRY))
        .add(
            ToCharacter.class,
            (call, scope) -> byTemplate(scope.call(Extension.SPARK_TEXT, "spark_to_char"), call));
  }

  private static Term groupDigits(FormatNumber format, Scope scope) {
    Term number = scope.term(format.x());
    Term places = scope.term(format.d());
    if (places.type() instanceof StringType) {
      places =
          Literals.of(
              TextConstants.string(format.d())
                  .filter(PLAIN_PICTURE.asMatchPredicate())
                  .orElseThrow(
                      () ->
                          Unsupported.of(
                              "A pattern of format_number that varies, or has more than digits,"
                                  + " groups and a sign of currency or percent,")));
    }
    return scope
        .call(Extension.SPARK_TEXT, "spark_format_number")
        .of(number, places)
        .returning(format.dataType());
  }

  private static ExpressionTable.Translation<BinaryExpression> toNumber(Mode mode) {
    return (call, scope) -> {
      Quirk.NO_DIGITS_ARE_ZERO.refuseWhen(mode == Mode.TRY, "try_to_number");
      return byTemplate(mode.onError(scope.call(Extension.SPARK_TEXT, "spark_to_number")), call);
    };
  }

  /** Spark has checked the format. */
  private static Term byTemplate(Call call, BinaryExpression function) {
    String format =
        TextConstants.string(function.right())
            .orElseThrow(() -> Unsupported.of("A number format that is NULL"));
    return call.of(function.left()).of(Literals.of(format)).returning(function.dataType());
  }
}
