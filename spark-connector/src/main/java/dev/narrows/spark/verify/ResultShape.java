package dev.narrows.spark.verify;

import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;

/** The sort and the limits at the top of a plan, which say what order and how many rows it has. */
final class ResultShape {
  private final LogicalPlan unlimited;
  private boolean limited;

  /** Each key of the sort as a column of the plan so far, or empty once it is projected away. */
  private List<Optional<Expression>> keys = List.of();

  ResultShape(LogicalPlan plan) {
    unlimited = withoutLimits(plan);
  }

  /** The plan without those limits. Any right result is some of its rows. */
  LogicalPlan unlimited() {
    return unlimited;
  }

  boolean isLimited() {
    return limited;
  }

  /** For each key of the sort, its place in the result, or -1. */
  List<Integer> keyColumns() {
    List<Attribute> output = Scala.list(unlimited.output());
    return keys.stream()
        .map(
            key ->
                IntStream.range(0, output.size())
                    .filter(column -> key.filter(output.get(column)::semanticEquals).isPresent())
                    .findFirst()
                    .orElse(-1))
        .toList();
  }

  private LogicalPlan withoutLimits(LogicalPlan plan) {
    if (Leeways.isLimit(plan)) {
      limited = true;
      return withoutLimits(plan.children().head());
    }
    if (plan instanceof Project project) {
      LogicalPlan child = withoutLimits(project.child());
      keys = keys.stream().map(key -> key.flatMap(own -> through(project, own))).toList();
      return project.withNewChildren(Scala.seq(List.of(child)));
    }
    if (plan instanceof Sort sort && sort.global()) {
      keys = Scala.list(sort.order()).stream().map(key -> Optional.of(key.child())).toList();
    }
    return plan;
  }

  private static Optional<Expression> through(Project project, Expression key) {
    return Scala.list(project.projectList()).stream()
        .filter(
            named ->
                key.semanticEquals(
                    named instanceof Alias alias ? alias.child() : (Expression) named))
        .findFirst()
        .map(NamedExpression::toAttribute);
  }
}
