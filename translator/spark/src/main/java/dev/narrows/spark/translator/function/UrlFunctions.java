package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ParseUrl;
import org.apache.spark.sql.catalyst.expressions.UrlCodec;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.expressions.url.ParseUrlEvaluator;
import org.apache.spark.sql.types.DataTypes;

/** The parts and the escapes of URLs. */
final class UrlFunctions {
  private UrlFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .addEvaluator(ParseUrlEvaluator.class, UrlFunctions::parse)
        .addStatic(UrlCodec.class, "encode", UrlFunctions::encode)
        .addStatic(UrlCodec.class, "decode", UrlFunctions::decode);
    // Later versions than 3.5 replace this with a call of the evaluator.
    table.add(
        ParseUrl.class,
        (url, scope) -> parse(Scala.list(url.children()), url.failOnError(), scope));
  }

  private static Term encode(StaticInvoke encode, Scope scope) {
    return scope
        .call(Extension.SPARK_TEXT, "spark_url_encode")
        .of(encode.arguments().head())
        .returning(encode.dataType());
  }

  /** In Spark 3.5 the last argument is not the mode but "UTF-8", and it always fails. */
  private static Term decode(StaticInvoke decode, Scope scope) {
    boolean fails =
        !Scope.constant(decode.arguments().last(), "A mode").orElseThrow().equals(false);
    return Mode.of(fails)
        .onError(scope.call(Extension.SPARK_TEXT, "spark_url_decode"))
        .of(decode.arguments().head())
        .returning(decode.dataType());
  }

  private static Term parse(Invoke parse, Scope scope) {
    ParseUrlEvaluator evaluator = (ParseUrlEvaluator) ((Literal) parse.targetObject()).value();
    return parse(Scala.list(parse.arguments()), evaluator.failOnError(), scope);
  }

  private static Term parse(List<Expression> arguments, boolean fails, Scope scope) {
    Term part =
        Mode.of(fails)
            .onError(scope.call(Extension.SPARK_TEXT, "spark_parse_url"))
            .of(arguments.get(0), arguments.get(1))
            .returning(DataTypes.StringType);
    if (arguments.size() == 2) {
      return part;
    }
    Unsupported.when(
        !TextConstants.string(arguments.get(1)).equals(Optional.of("QUERY")),
        "A key in a part of a URL other than QUERY");
    return field(part, arguments.get(2), scope);
  }

  /** Spark reads the key as a regular expression, and takes the second group of the whole. */
  private static Term field(Term query, Expression key, Scope scope) {
    Term pattern =
        TextFunctions.concat(
            List.of(Literals.of("(&|^)"), scope.term(key), Literals.of("=([^&]*)")), scope);
    return RegexFunctions.call("spark_regexp_group", scope)
        .of(query, pattern, Literals.of(2))
        .returning(query.type());
  }
}
