package dev.narrows.spark.reference;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The text of docs/spark-functions.md. */
final class SupportPage {
  private static final String INTRODUCTION =
      """
      # Spark's operators and functions

      <!-- Generated from the code: see "The reference" in functions.md. -->

      Narrows runs **%d** of the %d scalar, aggregate and window functions of Spark 4.1: %d in all of Spark's documented examples,
      and %d in some. Aliases count once, and %d of those that it runs are operators such as `+`. Generators, and the functions
      that Spark replaces while it plans, are listed but not counted.

      Each example runs with Narrows and without, with constant folding off, and must give the same rows. "All" speaks of the examples:
      an argument or a setting that they don't show may still stay in Spark, and `EXPLAIN` then gives the reason.

      ## Switches

      `spark.narrows.operator.NAME=false` keeps an operator in Spark, and `spark.narrows.expression.NAME=false` a function.
      The name `default` stands for all that are not set.

      Any name in a function's row switches it under all its names; if two disagree, off wins. Spark rewrites some functions into
      others before Narrows sees them, as `nvl` into `coalesce`. Those have no switch of their own, and "Switched as" gives
      the switches of what their examples become. A symbol needs backquotes in `SET`.
      """;

  private static final Map<String, String> TITLES =
      Map.of(
          "agg", "Aggregate",
          "csv", "CSV",
          "datetime", "Date and time",
          "json", "JSON",
          "misc", "Miscellaneous",
          "st", "Geospatial",
          "url", "URL",
          "xml", "XML");

  private final StringBuilder text = new StringBuilder();

  SupportPage(List<Support> functions) {
    List<Support> counted = counted(functions);
    List<Support> ours = counted.stream().filter(Support::isOffloaded).toList();
    long always = ours.stream().filter(Support::isAlwaysOffloaded).count();
    long operators = ours.stream().filter(each -> each.function.isOperator()).count();
    text.append(
        INTRODUCTION.formatted(
            ours.size(), counted.size(), always, ours.size() - always, operators));

    startTable("Operators", "Switch", "Covers");
    OperatorExample.ALL.forEach(
        operator -> addRow(code(List.of(operator.name())), operator.covers()));
    functions.stream()
        .collect(groupingBy(each -> title(each.function.group()), TreeMap::new, toList()))
        .forEach(this::addGroup);
  }

  static List<Support> counted(List<Support> functions) {
    return functions.stream()
        .filter(each -> !each.isReplaced() && !each.function.isGenerator())
        .toList();
  }

  String text() {
    return text.toString();
  }

  private void addGroup(String title, List<Support> functions) {
    startTable(title, "Function", "Examples offloaded", "Switched as", "Why not");
    for (Support each : functions) {
      String reasons =
          each.isReplaced() ? "Spark replaces it while it plans" : String.join(". ", each.reasons);
      addRow(code(each.function.names()), share(each), code(each.parts), reasons);
    }
  }

  private static String share(Support support) {
    if (support.isReplaced()) {
      return "not counted";
    }
    if (support.isAlwaysOffloaded()) {
      return "all";
    }
    return support.isOffloaded() ? "some" : "none";
  }

  private static String title(String group) {
    String word = group.replace("_funcs", "");
    String capitalized = word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    return TITLES.getOrDefault(word, capitalized) + " functions";
  }

  private static String code(Collection<String> names) {
    return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
  }

  private void startTable(String title, String... columns) {
    text.append("\n## %s\n\n".formatted(title));
    addRow(columns);
    text.append("|---".repeat(columns.length)).append("|\n");
  }

  private void addRow(String... cells) {
    text.append(
        Stream.of(cells)
            .map(cell -> cell.replace("|", "\\|"))
            .collect(joining(" | ", "| ", " |\n")));
  }
}
