package dev.narrows.executor.plan;

import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Assignment;
import dev.narrows.executor.plan.Relation.Expand;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Limit;
import dev.narrows.executor.plan.Relation.Mark;
import dev.narrows.executor.plan.Relation.Measure;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Recursion;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.Sort;
import dev.narrows.executor.plan.Relation.TopN;
import dev.narrows.executor.plan.Relation.UnionAll;
import dev.narrows.executor.plan.Relation.Unnest;
import dev.narrows.executor.plan.Relation.Values;
import dev.narrows.executor.plan.Relation.Window;
import dev.narrows.executor.plan.Relation.WorkingTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a plan as indented lines, one for each relation, with its inputs below it: a join's probe
 * side first, then its build side. Columns that share a name are numbered in order of appearance.
 */
public final class PlanPrinter {
  /** What a terminal obeys instead of showing: controls, line breaks and changes of direction. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  /**
   * The words of a plan's lines.
   *
   * @param result the columns of the result
   */
  public record Descriptions(String result, IdentityHashMap<Relation, String> relations) {}

  private final Function<Relation, String> annotation;
  private final StringBuilder text = new StringBuilder();
  private final ExpressionPrinter expressions = new ExpressionPrinter(this::name, this::name);
  private final Map<Column, String> names = new HashMap<>();
  private final Map<String, Integer> usesOfName = new HashMap<>();
  private final Map<Integer, Integer> sharedNumbers = new HashMap<>();
  private final IdentityHashMap<Relation, String> descriptions = new IdentityHashMap<>();
  private final List<Relation> subqueries = new ArrayList<>();

  private PlanPrinter(Function<Relation, String> annotation) {
    this.annotation = annotation;
  }

  public static String print(Query query) {
    return new PlanPrinter(_ -> "").write(query);
  }

  /** Ends each line with the relation's estimated number of rows. */
  public static String print(Query query, ToDoubleFunction<Relation> rows) {
    return new PlanPrinter(
            relation -> String.format(Locale.ROOT, "  ~%,.0f rows", rows.applyAsDouble(relation)))
        .write(query);
  }

  public static String print(Relation relation) {
    PlanPrinter printer = new PlanPrinter(_ -> "");
    printer.write(relation, 0);
    return printer.finish();
  }

  /** What {@link #print} writes, for those who lay it out themselves. */
  public static Descriptions descriptions(Query query) {
    PlanPrinter printer = new PlanPrinter(_ -> "");
    var _ = printer.write(query);
    return new Descriptions(printer.describeResult(query), printer.descriptions);
  }

  /** The text with an escape for each character that would not show as itself on one line. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }

  private String describeResult(Query query) {
    return printable(expressions.list(query.result()));
  }

  private String write(Query query) {
    text.append("Result ").append(describeResult(query)).append('\n');
    write(query.root(), 1);
    return finish();
  }

  private void write(Relation relation, int depth) {
    boolean repeated = relation instanceof Shared shared && sharedNumbers.containsKey(shared.id());
    String description = printable(describe(relation)).stripTrailing();
    descriptions.put(relation, description);
    text.repeat("  ", depth).append(description);
    text.append(annotation.apply(relation)).append('\n');
    if (!repeated) {
      relation.inputs().forEach(input -> write(input, depth + 1));
    }
  }

  private String finish() {
    for (int index = 0; index < subqueries.size(); index++) {
      text.append("Subquery $").append(index + 1).append('\n');
      write(subqueries.get(index), 1);
    }
    return text.toString();
  }

  private String describe(Relation relation) {
    return switch (relation) {
      case Scan scan ->
          "Scan %s [%s]%s%s"
              .formatted(
                  scan.table().name(),
                  expressions.list(scan.output()),
                  clause(" where ", scan.filter()),
                  describeNarrowed(scan));
      case Values values ->
          "Values [%s] %d rows".formatted(expressions.list(values.output()), values.rows().size());
      case Filter filter -> "Filter " + expressions.print(filter.condition());
      case Project project -> "Project " + list(project.assignments(), this::describe);
      case Expand expand ->
          "Expand [%s] %s"
              .formatted(
                  expressions.list(expand.output()),
                  list(expand.projections(), row -> "(" + expressions.list(row) + ")"));
      case Join join -> describeJoin(join);
      case Aggregate(_, List<Column> keys, List<Measure> measures) ->
          "Aggregate [%s] %s".formatted(expressions.list(keys), list(measures, this::describe));
      case Window window ->
          "Window " + list(window.calls(), new WindowPrinter(expressions, this::describe)::print);
      case Sort sort -> "Sort " + list(sort.keys(), this::describe);
      case TopN top -> "TopN " + top.count() + " by " + list(top.keys(), this::describe);
      case Limit(_, long offset, long count) ->
          "Limit "
              + (count == Long.MAX_VALUE ? "all" : Long.toString(count))
              + (offset == 0 ? "" : " offset " + offset);
      case UnionAll union -> "UnionAll [" + expressions.list(union.output()) + "]";
      case Unnest unnest ->
          (unnest.keepsEmpty() ? "Unnest left " : "Unnest ")
              + list(unnest.generators(), this::describe);
      case Recursion recursion ->
          "Recursion%s [%s]"
              .formatted(
                  recursion.distinct() ? " distinct" : "", expressions.list(recursion.output()));
      case WorkingTable working -> "WorkingTable [" + expressions.list(working.output()) + "]";
      case Shared shared -> {
        sharedNumbers.putIfAbsent(shared.id(), sharedNumbers.size() + 1);
        yield "Shared %d [%s]"
            .formatted(sharedNumbers.get(shared.id()), expressions.list(shared.output()));
      }
    };
  }

  private String describe(Assignment assignment) {
    String name = name(assignment.column());
    return assignment.value().equals(assignment.column())
        ? name
        : name + " := " + expressions.print(assignment.value());
  }

  private String describe(Measure measure) {
    return "%s := %s(%s%s)%s"
        .formatted(
            name(measure.column()),
            measure.function().name(),
            measure.distinct() ? "distinct " : "",
            expressions.list(measure.arguments()),
            clause(" where ", measure.filter()));
  }

  private String describe(Generator generator) {
    return "%s := %s(%s)"
        .formatted(
            name(generator.column()),
            generator.kind().name().toLowerCase(Locale.ROOT),
            expressions.list(generator.arguments()));
  }

  private String describe(SortKey key) {
    String nulls = key.nullsFirst() ? " nulls first" : " nulls last";
    return name(key.column())
        + (key.descending() ? " desc" : "")
        + (key.nullsFirst() == key.descending() ? "" : nulls);
  }

  /** The nested columns of which a scan reads less than the table has. */
  private String describeNarrowed(Scan scan) {
    StringBuilder narrowed = new StringBuilder();
    scan.fields()
        .forEach(
            (column, path) -> {
              if (!column.type().equals(path.typeIn(scan.table().fields()))) {
                narrowed
                    .append(", reading ")
                    .append(name(column))
                    .append(" as ")
                    .append(column.type());
              }
            });
    return narrowed.toString();
  }

  private String describeJoin(Join join) {
    String line =
        "Join " + join.type().name().toLowerCase(Locale.ROOT) + clause(" on ", join.condition());
    Mark mark = join.mark();
    return mark == null
        ? line
        : line + ", " + name(mark.column()) + " := any(" + expressions.print(mark.test()) + ")";
  }

  private String clause(String keyword, Expression condition) {
    return condition.equals(Literal.TRUE) ? "" : keyword + expressions.print(condition);
  }

  private static <T> String list(List<T> items, Function<T, String> describe) {
    return items.stream().map(describe).collect(Collectors.joining(", "));
  }

  private String name(Column column) {
    return names.computeIfAbsent(
        column,
        _ -> {
          int use = usesOfName.merge(column.name(), 1, Integer::sum);
          return use == 1 ? column.name() : column.name() + "#" + use;
        });
  }

  private String name(Relation subquery) {
    subqueries.add(subquery);
    return "$" + subqueries.size();
  }
}
