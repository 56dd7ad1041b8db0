package dev.narrows.executor;

import dev.narrows.executor.operator.FilterOperator;
import dev.narrows.executor.operator.ProjectOperator;
import dev.narrows.executor.operator.aggregate.Aggregation;
import dev.narrows.executor.operator.aggregate.AggregationLayout;
import dev.narrows.executor.operator.aggregate.GroupingHints;
import dev.narrows.executor.operator.join.JoinFilter;
import dev.narrows.executor.optimizer.Estimator;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.scan.ColumnFilter;
import dev.narrows.executor.vector.Bounds;
import java.util.List;

/** Plans one run of an aggregation. */
final class GroupingStages {
  private GroupingStages() {}

  static List<Stage> of(
      PipelinePlanner planner,
      Relation.Aggregate aggregate,
      List<ColumnFilter> filters,
      Downstream downstream) {
    Relation input = aggregate.input();
    AggregationLayout layout = new AggregationLayout(aggregate);
    List<ColumnFilter> onKeys = FilterRouting.through(filters, aggregate.keys());
    Aggregation operator =
        new Aggregation(
            layout,
            hints(aggregate, planner.estimator()),
            planner.workspace(),
            () -> withoutPartialGroups(planner, aggregate, onKeys, downstream));
    Downstream toOperator =
        ProjectOperator.before(new Downstream(operator), input.output(), layout.input());
    return List.of(planner.feed(input, onKeys, toOperator), operator.finish());
  }

  /** A scan may apply a filter to only some of a group's rows, and nothing may see such a group. */
  private static Downstream withoutPartialGroups(
      PipelinePlanner planner,
      Relation.Aggregate aggregate,
      List<ColumnFilter> filters,
      Downstream downstream) {
    Downstream guarded = downstream;
    for (ColumnFilter filter : filters) {
      if (!(filter.filter() instanceof JoinFilter keys) || keys.isPrepared()) {
        planner.noteUse(filter);
        int channel = aggregate.keys().indexOf(filter.column());
        guarded =
            guarded.behind(
                new FilterOperator(
                    aggregate.output().size(),
                    budget -> filter.filter().newCondition(channel, budget)));
      }
    }
    return guarded;
  }

  private static GroupingHints hints(Relation.Aggregate aggregate, Estimator estimator) {
    if (aggregate.keys().isEmpty()) {
      return new GroupingHints(0, 1, List.of());
    }
    List<Bounds> keyBounds =
        aggregate.keys().stream()
            .map(key -> estimator.statistics(aggregate.input(), key))
            .map(statistics -> new Bounds(statistics.minimum(), statistics.maximum()))
            .toList();
    return new GroupingHints(
        estimator.rows(aggregate.input()), estimator.rows(aggregate), keyBounds);
  }
}
