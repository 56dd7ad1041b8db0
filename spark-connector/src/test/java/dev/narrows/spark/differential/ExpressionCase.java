package dev.narrows.spark.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of a file in {@code expressions}, with one choice of its types and settings.
 * docs/testing.md has the format.
 *
 * @param sql the expression, over the columns c0, c1 and so on
 */
public record ExpressionCase(
    Expectation expectation, String sql, List<Column> columns, Map<String, String> settings) {
  private static final Pattern COLUMN =
      Pattern.compile(
          "\\{\\}|\\{([a-z][a-z_ ]*(?:[(<|][^{}']*?)?)(?::"
              + " ((?:'(?:[^'\\\\]|\\\\.)*'|[^'{}])*))?\\}");
  private static final Pattern TOKEN = Pattern.compile("'(?:[^'\\\\]|\\\\.)*'|" + COLUMN.pattern());
  private static final Pattern LIST_NAME = Pattern.compile("'(?:[^'\\\\]|\\\\.)*'|(@\\w+)");

  public enum Expectation {
    OFFLOADED,
    PARTLY,
    REFUSED,
    /** On another Spark it may be any of those, and what is offloaded must still be right. */
    UNKNOWN;

    public boolean allowsReruns() {
      return this == PARTLY || this == UNKNOWN;
    }
  }

  /** The values are SQL, or null for the type's edge values. */
  public record Column(String type, String values) {}

  public static List<ExpressionCase> parse(String file) {
    List<ExpressionCase> cases = new ArrayList<>();
    Map<String, String> lists = new HashMap<>();
    Map<String, List<String>> settings =
        new LinkedHashMap<>(Map.of("spark.sql.ansi.enabled", List.of("true", "false")));
    for (String line :
        file.replaceAll("(?m)^\\s*#.*$", "")
            .replaceAll(",\\s*\n\\s*", ", ")
            .lines()
            .map(String::strip)
            .toList()) {
      String[] definition = line.split(" = ", 2);
      if (line.startsWith("@")) {
        lists.put(definition[0], withLists(definition[1], lists));
      } else if (line.startsWith("set ")) {
        settings.put(
            definition[0].substring("set ".length()),
            List.of(definition[1].split("\\s*\\|\\s*", -1)));
      } else if (!line.isEmpty()) {
        for (Map<String, String> chosen : combinations(settings)) {
          cases.addAll(alternatives(line, lists, chosen));
        }
      }
    }
    return cases;
  }

  @Override
  public String toString() {
    return sql
        + " of "
        + columns.stream().map(Column::type).toList()
        + " "
        + settings.toString().replace("spark.sql.", "");
  }

  private static List<ExpressionCase> alternatives(
      String line, Map<String, String> lists, Map<String, String> settings) {
    Expectation expectation =
        Stream.of(Expectation.values())
            .filter(each -> line.startsWith(prefix(each)))
            .findFirst()
            .orElse(Expectation.OFFLOADED);
    String template =
        line.startsWith(prefix(expectation)) ? line.substring(prefix(expectation).length()) : line;
    long count =
        TOKEN
            .matcher(template)
            .results()
            .filter(token -> token.group(1) != null)
            .mapToLong(token -> types(token.group(1)).size())
            .max()
            .orElse(1);
    List<ExpressionCase> cases = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int alternative = index;
      List<Column> columns = new ArrayList<>();
      String sql =
          TOKEN
              .matcher(template)
              .replaceAll(
                  token -> {
                    if (token.group().startsWith("'")) {
                      return Matcher.quoteReplacement(token.group());
                    }
                    List<String> types =
                        token.group(1) == null
                            ? List.of(columns.get(0).type())
                            : types(token.group(1));
                    columns.add(
                        new Column(
                            types.get(alternative % types.size()),
                            token.group(2) == null ? null : withLists(token.group(2), lists)));
                    return "c" + (columns.size() - 1);
                  });
      cases.add(new ExpressionCase(expectation, sql, columns, settings));
    }
    return cases;
  }

  private static String prefix(Expectation expectation) {
    return expectation.name().toLowerCase(Locale.ROOT) + ": ";
  }

  private static List<String> types(String alternatives) {
    return List.of(alternatives.split("\\s*\\|\\s*", -1));
  }

  private static String withLists(String values, Map<String, String> lists) {
    return LIST_NAME
        .matcher(values)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    token.group(1) == null
                        ? token.group()
                        : Objects.requireNonNull(lists.get(token.group(1)), token.group(1))));
  }

  private static List<Map<String, String>> combinations(Map<String, List<String>> settings) {
    List<Map<String, String>> combinations = List.of(Map.of());
    for (Map.Entry<String, List<String>> setting : settings.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> earlier : combinations) {
        for (String value : setting.getValue()) {
          Map<String, String> combination = new TreeMap<>(earlier);
          combination.put(setting.getKey(), value);
          longer.add(combination);
        }
      }
      combinations = longer;
    }
    return combinations;
  }
}
