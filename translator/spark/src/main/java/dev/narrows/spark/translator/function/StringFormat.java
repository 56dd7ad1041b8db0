package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.FormatString;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/** The function format_string, as the concatenation of its constant format's pieces. */
final class StringFormat {
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:(?<position>\\d+)\\$)?(?<rest>[-#+ 0,(<]*\\d*(?:\\.\\d+)?(?<conversion>.))");

  /** The others depend on Spark's own classes, or on the version of Unicode. */
  private static final String CONVERSIONS = "sbBdoxXeEfgG";

  private StringFormat() {}

  static Term translate(FormatString call, Scope scope) {
    String format =
        TextConstants.string(call.children().head())
            .orElseThrow(() -> Unsupported.of("A format that varies or is NULL"));
    List<Term> values = scope.children(call).stream().skip(1).toList();
    applyToNulls(format, values.size());
    List<Term> pieces = new ArrayList<>();
    Set<Integer> used = new HashSet<>();
    Matcher specifier = SPECIFIER.matcher(format);
    int done = 0;
    int nextInOrder = 0;
    int index = 0;
    while (specifier.find()) {
      pieces.add(Literals.of(format.substring(done, specifier.start())));
      done = specifier.end();
      String conversion = specifier.group("conversion");
      if (conversion.equals("%") || conversion.equals("n")) {
        pieces.add(Literals.of(applyToNulls(specifier.group(), 0)));
        continue;
      }
      Unsupported.when(!CONVERSIONS.contains(conversion), "The conversion %" + conversion);
      if (!specifier.group("rest").contains("<")) {
        String position = specifier.group("position");
        index = position == null ? nextInOrder++ : Integer.parseInt(position) - 1;
      }
      used.add(index);
      pieces.add(piece("%" + specifier.group("rest").replace("<", ""), values.get(index), scope));
    }
    // Spark computes such a value all the same, and may fail on it.
    Unsupported.when(used.size() < values.size(), "A format that leaves out a value");
    pieces.add(Literals.of(format.substring(done)));
    return TextFunctions.concat(pieces, scope);
  }

  private static Term piece(String specifier, Term value, Scope scope) {
    DataType type = value.type();
    // Java widens a float for all but its plain text.
    boolean isWidened = type instanceof FloatType && !specifier.endsWith("s");
    Unsupported.when(
        !(isWidened
            || type instanceof StringType
            || type instanceof BooleanType
            || type instanceof IntegralType
            || type instanceof DoubleType),
        "The function format_string of this type");
    Term text =
        type instanceof StringType && specifier.equals("%s")
            ? value
            : scope
                .call(Extension.SPARK_TEXT, "spark_format")
                .of(Literals.of(specifier), value)
                .returning(DataTypes.StringType);
    return scope.coalesce(text, Literals.of(applyToNulls(specifier, 1)));
  }

  private static String applyToNulls(String format, int count) {
    try {
      return String.format(Locale.US, format, new Object[count]);
    } catch (IllegalFormatException invalid) {
      throw Unsupported.of("A format that is not valid");
    }
  }
}
