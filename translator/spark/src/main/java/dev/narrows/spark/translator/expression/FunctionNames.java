package dev.narrows.spark.translator.expression;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** The names by which reasons and switches know an expression: those that it has in SQL. */
public final class FunctionNames {
  private static final List<ExpressionInfo> BUILT_INS =
      Scala.<FunctionIdentifier>list(FunctionRegistry.builtin().listFunction()).stream()
          .map(name -> FunctionRegistry.builtin().lookupFunction(name).get())
          .sorted(Comparator.comparing(ExpressionInfo::getName))
          .toList();

  private static final Map<String, String> CLASS_BY_NAME =
      BUILT_INS.stream().collect(toMap(ExpressionInfo::getName, ExpressionInfo::getClassName));

  private static final Map<String, List<String>> NAMES_BY_CLASS =
      BUILT_INS.stream()
          .collect(
              groupingBy(ExpressionInfo::getClassName, mapping(ExpressionInfo::getName, toList())));

  private FunctionNames() {}

  /** The name to show, which is the one that the query used if Spark remembers it. */
  public static String first(Expression expression) {
    return of(expression).get(0);
  }

  /** The name to show, and then its aliases. */
  public static List<String> of(Expression expression) {
    String name = ownName(expression);
    String kind = CLASS_BY_NAME.getOrDefault(name, expression.getClass().getName());
    List<String> aliases = NAMES_BY_CLASS.getOrDefault(kind, List.of());

    // An operator keeps the name of its class, since SET takes a symbol only in quotes.
    boolean hasWord = aliases.stream().anyMatch(FunctionNames::isWord);
    Stream<String> shown =
        hasWord && !(aliases.contains(name) && isWord(name))
            ? aliases.stream().filter(FunctionNames::isWord)
            : Stream.of(name);
    return Stream.concat(shown, aliases.stream()).distinct().toList();
  }

  private static String ownName(Expression expression) {
    if (expression instanceof StaticInvoke call) {
      return call.staticObject().getSimpleName().replace("$", "") + "." + call.functionName();
    }
    if (expression instanceof Invoke call) {
      return ExpressionTable.evaluatorOf(call)
          .map(Class::getSimpleName)
          .orElse(call.functionName());
    }
    return expression.prettyName().toLowerCase(Locale.ROOT);
  }

  private static boolean isWord(String name) {
    return Character.isLetter(name.charAt(0));
  }
}
