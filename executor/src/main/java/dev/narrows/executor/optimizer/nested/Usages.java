package dev.narrows.executor.optimizer.nested;

import dev.narrows.executor.function.ScalarFunctions;
import dev.narrows.executor.function.aggregate.AggregateFunction;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Call;
import dev.narrows.executor.plan.Expression.IsNull;
import dev.narrows.executor.plan.Expression.Member;
import dev.narrows.executor.plan.Expression.Subquery;
import dev.narrows.executor.plan.Generator;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Expand;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Limit;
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
import dev.narrows.executor.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a query uses each of its nested columns. What is not known to use less uses all. */
public final class Usages {
  private final Map<Column, Usage> columns = new HashMap<>();
  private final Set<Integer> seenDefinitions = new HashSet<>();

  public Usages(Query query) {
    visit(query.root());
    query.result().forEach(this::useWhole);
  }

  /** Whether the query mentions no nested column. */
  public boolean isEmpty() {
    return columns.isEmpty();
  }

  /** The usage of an expression's value. It also records what the expression itself uses. */
  Usage of(Expression expression) {
    return switch (expression) {
      case Column column when column.type() instanceof Type.Nested ->
          columns.computeIfAbsent(column, _ -> new Usage());
      case Member(Expression struct, int index) -> of(struct).part(index);
      case IsNull(Expression operand) -> withoutContents(operand);
      case Call call -> ofCall(call);
      case Subquery subquery -> {
        visit(subquery.relation());
        yield of(subquery.value());
      }
      default -> ofOpaque(expression);
    };
  }

  /** A cast that converts a nested value part by part, and so can skip parts unnoticed. */
  static boolean isWidening(Call call) {
    // A cast that gives NULL on failure can't fail either, so the plain one is asked.
    return call.function().name().equals("cast")
        && call.type() instanceof Type.Nested
        && !ScalarFunctions.cast(call.arguments().getFirst().type(), call.type(), false).canFail();
  }

  private Usage ofCall(Call call) {
    List<Expression> arguments = call.arguments();
    return switch (call.function().name()) {
      case "element_at", "spark_map_value" -> {
        useWhole(arguments.getLast());
        yield of(arguments.getFirst()).part(Usage.CONTENTS);
      }
      case "cardinality", "map_keys" -> withoutContents(arguments.getFirst());
      case "map_values" -> of(arguments.getFirst());
      default -> isWidening(call) ? of(arguments.getFirst()) : ofOpaque(call);
    };
  }

  private Usage withoutContents(Expression operand) {
    of(operand);
    return Usage.whole();
  }

  private Usage ofOpaque(Expression expression) {
    expression.children().forEach(this::useWhole);
    return Usage.whole();
  }

  private void visit(Relation relation) {
    if (!(relation instanceof Shared shared) || seenDefinitions.add(shared.id())) {
      relation.inputs().forEach(this::visit);
    }
    switch (relation) {
      case Scan _, Filter _, Join _, Limit _ -> relation.expressions().forEach(this::useWhole);
      case Values values -> values.output().forEach(this::useWhole);
      case Project project -> unite(project.output(), project.expressions());
      case Expand expand -> expand.projections().forEach(row -> unite(expand.output(), row));
      case Aggregate aggregate -> {
        aggregate.output().forEach(this::useWhole);
        aggregate.measures().forEach(this::visit);
      }
      case Window window -> {
        window.keys().forEach(this::useWhole);
        window.expressions().forEach(this::useWhole);
        window.calls().forEach(call -> useWhole(call.column()));
      }
      case Sort sort -> sort.keys().forEach(key -> useWhole(key.column()));
      case TopN top -> top.keys().forEach(key -> useWhole(key.column()));
      case UnionAll union -> union.inputs().forEach(input -> unite(union.output(), input.output()));
      case Shared shared -> unite(shared.output(), shared.definition().output());
      case Unnest unnest -> unnest.generators().forEach(this::visit);
      case Recursion _, WorkingTable _ -> {
        relation.output().forEach(this::useWhole);
        relation.inputs().forEach(input -> input.output().forEach(this::useWhole));
      }
    }
  }

  private void visit(Measure measure) {
    boolean onlyCounts =
        measure.function().kind() == AggregateFunction.Kind.COUNT && !measure.distinct();
    measure.arguments().forEach(onlyCounts ? this::withoutContents : this::useWhole);
    useWhole(measure.filter());
  }

  private void visit(Generator generator) {
    if (generator.kind() == Generator.Kind.UNNEST) {
      of(generator.arguments().getFirst()).part(Usage.CONTENTS).unite(of(generator.column()));
    } else {
      generator.arguments().forEach(this::useWhole);
    }
  }

  private void unite(List<Column> output, List<? extends Expression> values) {
    for (int position = 0; position < output.size(); position++) {
      of(output.get(position)).unite(of(values.get(position)));
    }
  }

  private void useWhole(Expression expression) {
    of(expression).useWhole();
  }
}
