package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.version.Since40;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import scala.Option;

/**
 * Moves what Narrows can't evaluate, such as a UDF, out of an aggregate, a sort or a join. It goes
 * to a projection below or above, so that the operator itself can be offloaded.
 */
public final class Isolation {
  private final Switches switches;

  /** For each input, the columns that Spark is to compute below the operator. */
  private final IdentityHashMap<LogicalPlan, List<Alias>> below = new IdentityHashMap<>();

  private Isolation(Switches switches) {
    this.switches = switches;
  }

  /** A plan with the same output, if there is anything to move. */
  public static Optional<LogicalPlan> of(LogicalPlan node, Switches switches) {
    return new Isolation(switches).rewrite(node);
  }

  private Optional<LogicalPlan> rewrite(LogicalPlan node) {
    // Spark allows what is not deterministic only outside an aggregate's calls, where it stays.
    if (node instanceof Aggregate aggregate) {
      return ofAggregate(aggregate);
    }
    if (!node.expressions().forall(Expression::deterministic)) {
      return Optional.empty();
    }
    if (node instanceof Sort sort) {
      LogicalPlan moved =
          sort.mapExpressions(key -> key.mapChildren(value -> moveBelow(value, sort)));
      return below.isEmpty() ? Optional.empty() : Optional.of(keeping(sort, overComputed(moved)));
    }
    return node instanceof Join join ? ofJoin(join) : Optional.empty();
  }

  private Optional<LogicalPlan> ofAggregate(Aggregate aggregate) {
    List<Expression> keys = Scala.list(aggregate.groupingExpressions());
    List<NamedExpression> inner = new ArrayList<>();
    List<NamedExpression> results = new ArrayList<>();
    for (NamedExpression result : Scala.<NamedExpression>list(aggregate.aggregateExpressions())) {
      results.add((NamedExpression) overResults((Expression) result, aggregate, inner));
    }
    boolean resultsAreTranslatable =
        results.stream().allMatch(result -> isTranslatable((Expression) result));
    if (below.isEmpty() && resultsAreTranslatable) {
      return Optional.empty();
    }
    keys.stream().filter(Attribute.class::isInstance).forEach(key -> inner.add((Attribute) key));
    LogicalPlan grouped = overComputed(Since40.withResults(aggregate, Scala.seq(inner)));
    Project project = new Project(Scala.seq(results), grouped);
    return project.missingInput().isEmpty() ? Optional.of(project) : Optional.empty();
  }

  /** Replaces each aggregate in a result with a column, which it adds to the inner ones. */
  private Expression overResults(
      Expression result, Aggregate aggregate, List<NamedExpression> inner) {
    if (!(result instanceof AggregateExpression call)) {
      return result.mapChildren(part -> overResults(part, aggregate, inner));
    }
    // Under a FILTER, an argument must not be evaluated for every row.
    Expression moved =
        call.filter().isDefined()
            ? call
            : call.mapChildren(
                function -> function.mapChildren(argument -> moveBelow(argument, aggregate)));
    Alias alias = alias(moved);
    inner.add(alias);
    return alias.toAttribute();
  }

  private Optional<LogicalPlan> ofJoin(Join join) {
    List<Expression> kept = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    boolean hasKey = false;
    for (Expression conjunct :
        Scala.optional(join.condition()).map(Conjuncts::of).orElse(List.of())) {
      Expression moved =
          isKey(conjunct, join) ? conjunct.mapChildren(key -> moveBelow(key, join)) : conjunct;
      (isTranslatable(moved) ? kept : above).add(moved);
      hasKey |= isKey(conjunct, join);
    }
    boolean mayFilterAbove = join.joinType() instanceof InnerLike && hasKey;
    if (above.isEmpty() ? below.isEmpty() : !mayFilterAbove) {
      return Optional.empty();
    }
    LogicalPlan joined =
        keeping(
            join,
            overComputed(
                join.mapExpressions(
                    condition ->
                        condition instanceof Attribute && join.joinType() instanceof ExistenceJoin
                            ? condition
                            : Conjuncts.all(kept))));
    return Optional.of(above.isEmpty() ? joined : new Filter(Conjuncts.all(above), joined));
  }

  private static boolean isKey(Expression conjunct, Join join) {
    return conjunct instanceof BinaryComparison equal
        && (equal instanceof EqualTo || equal instanceof EqualNullSafe)
        && ((reads(equal.left(), join.left()) && reads(equal.right(), join.right()))
            || (reads(equal.left(), join.right()) && reads(equal.right(), join.left())));
  }

  private Expression moveBelow(Expression value, LogicalPlan node) {
    if (value instanceof SortOrder || value instanceof Attribute || isTranslatable(value)) {
      return value;
    }
    for (LogicalPlan input : Scala.<LogicalPlan>list(node.children())) {
      if (reads(value, input)) {
        Alias alias = alias(value);
        below.computeIfAbsent(input, unused -> new ArrayList<>()).add(alias);
        return alias.toAttribute();
      }
    }
    return value;
  }

  private LogicalPlan overComputed(LogicalPlan node) {
    return node.mapChildren(
        input -> {
          if (!below.containsKey(input)) {
            return input;
          }
          List<NamedExpression> columns = new ArrayList<>();
          for (Attribute column : Scala.<Attribute>list(input.output())) {
            if (!(node instanceof Aggregate) || node.references().contains(column)) {
              columns.add(column);
            }
          }
          columns.addAll(below.get(input));
          return new Project(Scala.seq(columns), input);
        });
  }

  private boolean isTranslatable(Expression expression) {
    return Translatability.of(expression, switches);
  }

  private static boolean reads(Expression value, LogicalPlan input) {
    return !value.references().isEmpty() && value.references().subsetOf(input.outputSet());
  }

  private static LogicalPlan keeping(LogicalPlan original, LogicalPlan wider) {
    return new Project(Scala.seq(Scala.<NamedExpression>list(original.output())), wider);
  }

  static Alias alias(Expression value) {
    return new Alias(
        value,
        value.prettyName(),
        NamedExpression.newExprId(),
        Scala.seq(List.of()),
        Option.empty(),
        Scala.seq(List.of()));
  }
}
