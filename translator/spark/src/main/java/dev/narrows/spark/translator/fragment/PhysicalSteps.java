package dev.narrows.spark.translator.fragment;

import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.relation.Generators;
import dev.narrows.spark.translator.relation.Joins;
import dev.narrows.spark.translator.relation.SplitAggregates;
import dev.narrows.spark.translator.relation.Step;
import dev.narrows.spark.translator.relation.Steps;
import dev.narrows.spark.translator.relation.Windows;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.MergingSessionsExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.aggregate.UpdatingSessionsExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.python.EvalPythonExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import scala.collection.immutable.Seq;

/** Translates one physical operator that has children, as it acts on one partition. */
public final class PhysicalSteps {
  /** A step, and the name by which it is shown and switched off. */
  record Named(String name, Step step) {}

  private PhysicalSteps() {}

  /** Whether the child at this position is the side of a join that every task gets whole. */
  public static boolean isBroadcast(SparkPlan node, int child) {
    BuildSide side = child == 0 ? BuildLeft$.MODULE$ : BuildRight$.MODULE$;
    return (node instanceof BroadcastHashJoinExec hash && hash.buildSide().equals(side))
        || (node instanceof BroadcastNestedLoopJoinExec loops && loops.buildSide().equals(side));
  }

  static Named of(SparkPlan node, PlanScope scope) {
    Named named = translate(node, scope);
    scope.switches().requireOperator(named.name);
    return named;
  }

  private static Named translate(SparkPlan node, PlanScope scope) {
    List<Attribute> input =
        node.children().isEmpty() ? List.of() : Scala.list(node.children().head().output());
    if (node instanceof ProjectExec project) {
      return new Named("Project", Steps.project(Scala.list(project.projectList()), input, scope));
    }
    if (node instanceof FilterExec filter) {
      return new Named("Filter", Steps.filter(Conjuncts.of(filter.condition()), input, scope));
    }
    if (node instanceof HashAggregateExec
        || node instanceof ObjectHashAggregateExec
        || node instanceof SortAggregateExec) {
      return new Named("Aggregate", SplitAggregates.of((BaseAggregateExec) node, scope));
    }
    if (node instanceof BaseJoinExec join) {
      requireWholeInEachTask(node, join.joinType());
      return new Named("Join", Joins.of(join, scope));
    }
    if (node instanceof SortExec sort) {
      return new Named("Sort", Steps.sort(Scala.list(sort.sortOrder()), input, scope));
    }
    if (node instanceof WindowExec window) {
      return new Named("Window", Windows.of(window, scope));
    }
    if (node instanceof WindowGroupLimitExec limit) {
      // The last one has its window and filter above it, and the engine prunes below those.
      return new Named(
          "WindowGroupLimit",
          limit.mode().equals(org.apache.spark.sql.execution.window.Final$.MODULE$)
              ? Steps.NOTHING
              : Windows.of(limit, scope));
    }
    if (node instanceof LocalLimitExec limit) {
      return new Named("Limit", Steps.fetch(0, limit.limit()));
    }
    if (node instanceof GlobalLimitExec limit) {
      // Spark's limit counts the offset too.
      int count = limit.limit() < 0 ? -1 : Math.max(0, limit.limit() - limit.offset());
      return new Named("Limit", Steps.fetch(limit.offset(), count));
    }
    if (node instanceof UnionExec) {
      return new Named(
          "Union", inputs -> inputs.size() == 1 ? inputs.get(0) : Steps.union().over(inputs));
    }
    if (node instanceof ExpandExec expand) {
      List<List<Expression>> projections =
          Scala.<Seq<Expression>>list(expand.projections()).stream()
              .map(Scala::<Expression>list)
              .toList();
      return new Named(
          "Expand", Steps.expand(projections, Scala.list(node.output()), input, scope));
    }
    if (node instanceof GenerateExec generate) {
      return new Named(
          "Generate",
          Generators.of(
              generate.generator(),
              generate.outer(),
              Scala.list(generate.requiredChildOutput()),
              input,
              scope));
    }
    throw refusalOf(node);
  }

  static Unsupported refusalOf(SparkPlan node) {
    if (node instanceof MergingSessionsExec || node instanceof UpdatingSessionsExec) {
      return Unsupported.of("Grouping by session_window");
    }
    if (node instanceof EvalPythonExec) {
      return new Unsupported("A user-defined function runs in Spark");
    }
    return node instanceof InMemoryTableScanExec
        ? new Unsupported("Spark reads its own cache")
        : Unsupported.of("The operator " + node.nodeName().strip());
  }

  /** No one task can tell whether a row of the broadcast side has a match. */
  private static void requireWholeInEachTask(
      SparkPlan join, org.apache.spark.sql.catalyst.plans.JoinType type) {
    if (join instanceof BroadcastNestedLoopJoinExec loops && !(type instanceof InnerLike)) {
      boolean streamsLeft = !loops.buildSide().equals(BuildLeft$.MODULE$);
      Unsupported.when(
          type.equals(FullOuter$.MODULE$) || streamsLeft == type.equals(RightOuter$.MODULE$),
          "A join without keys that keeps the rows of its broadcast side");
    }
  }
}
