package dev.narrows.spark.reference;

import static java.util.stream.Collectors.groupingBy;

import dev.narrows.spark.translator.expression.Scala;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;

/**
 * One of Spark's functions, under all its names.
 *
 * @param statements its documented examples, with the SET statements between them
 */
record BuiltIn(String group, List<String> names, List<String> statements) {
  private static final Pattern STATEMENT = Pattern.compile("(?ms)^\\s*> (.*?);\\s*$");

  /** Other spellings of a function, for which Spark has a class of their own. */
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "extract", "date_part",
          "curdate", "current_date",
          "now", "current_timestamp");

  private static final Comparator<String> WORDS_FIRST =
      Comparator.comparing(BuiltIn::isSymbol).thenComparing(Comparator.naturalOrder());

  static List<BuiltIn> all() {
    return Scala.<FunctionIdentifier>list(FunctionRegistry.builtin().listFunction()).stream()
        .map(FunctionIdentifier::funcName)
        .sorted(WORDS_FIRST)
        .collect(groupingBy(name -> info(SPELLINGS.getOrDefault(name, name)).getClassName()))
        .values()
        .stream()
        .map(BuiltIn::named)
        .sorted(
            Comparator.comparing(BuiltIn::group)
                .thenComparing(function -> function.names.get(0), WORDS_FIRST))
        .toList();
  }

  /** Whether it is written only as a symbol. */
  boolean isOperator() {
    return isSymbol(names.get(0));
  }

  boolean isGenerator() {
    return group.equals("generator_funcs") || names.contains("json_tuple");
  }

  private static BuiltIn named(List<String> names) {
    Set<String> templates = new HashSet<>();
    List<String> statements =
        names.stream()
            .map(BuiltIn::info)
            .filter(alias -> templates.add(alias.getOriginalExamples()))
            .flatMap(alias -> STATEMENT.matcher(alias.getExamples()).results())
            .map(statement -> statement.group(1))
            .toList();
    return new BuiltIn(info(names.get(0)).getGroup(), names, statements);
  }

  private static ExpressionInfo info(String name) {
    return Scala.<FunctionIdentifier>list(FunctionRegistry.builtin().listFunction()).stream()
        .filter(identifier -> identifier.funcName().equals(name))
        .map(identifier -> FunctionRegistry.builtin().lookupFunction(identifier).get())
        .findFirst()
        .orElseThrow();
  }

  private static boolean isSymbol(String name) {
    return !Character.isLetter(name.charAt(0));
  }
}
