package dev.narrows.executor;

import dev.narrows.executor.input.PagedTable;
import dev.narrows.executor.operator.FilterOperator;
import dev.narrows.executor.operator.LimitOperator;
import dev.narrows.executor.operator.ProjectOperator;
import dev.narrows.executor.operator.ReversedSource;
import dev.narrows.executor.operator.SplitOperator;
import dev.narrows.executor.operator.ValuesSource;
import dev.narrows.executor.operator.join.JoinFilter;
import dev.narrows.executor.operator.partition.SpillingCollector;
import dev.narrows.executor.operator.recursion.RecursionPlanner;
import dev.narrows.executor.operator.sort.Sorter;
import dev.narrows.executor.operator.sort.TopN;
import dev.narrows.executor.operator.sort.TopNFilter;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.operator.unnest.SeriesSource;
import dev.narrows.executor.operator.unnest.UnnestOperator;
import dev.narrows.executor.operator.window.WindowLayout;
import dev.narrows.executor.operator.window.WindowOperator;
import dev.narrows.executor.optimizer.Estimator;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Assignment;
import dev.narrows.executor.plan.Relation.Expand;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Limit;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.Sort;
import dev.narrows.executor.plan.Relation.UnionAll;
import dev.narrows.executor.plan.Relation.Values;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.scan.ColumnFilter;
import dev.narrows.executor.scan.TableScan;
import dev.narrows.executor.spill.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a plan into the stages of one run. Each relation is planned only when its turn comes, so it
 * can use what earlier stages found: the keys of a build side, or that there are none.
 */
final class PipelinePlanner {
  private final Profiler profiler;

  private final Estimator estimator = new Estimator();
  private final Map<Integer, RowSpool> sharedRows = new HashMap<>();
  private final RecursionPlanner recursions;
  private final WorkShares shares;

  private PipelinePlanner(Relation root, Profiler profiler) {
    this.profiler = profiler;
    shares = new WorkShares(root, estimator);
    recursions =
        new RecursionPlanner(
            (input, values, downstream) ->
                feed(input, List.of(), projected(input, values, downstream)),
            profiler);
  }

  /** The stage that gives the sink these values of each of a relation's rows. */
  static Stage plan(
      Relation root, List<? extends Expression> values, Sink sink, Profiler profiler) {
    Downstream downstream = projected(root, values, new Downstream(sink));
    Stage start =
        new Stage.Deferred(
            () -> {
              PipelinePlanner planner = new PipelinePlanner(root, profiler);
              profiler.leave();
              return List.of(planner.feed(root, List.of(), downstream));
            });
    // Weighing the whole plan is no operator's work, nor the result's.
    return new Stage.Deferred(() -> List.of(Stage.run(profiler::enterUncounted), start));
  }

  /**
   * The stage that sends a relation's rows downstream, perhaps without some that fail the filters.
   */
  Stage feed(Relation relation, List<ColumnFilter> filters, Downstream downstream) {
    return new Stage.Deferred(
        () -> {
          Meter consumer = profiler.meter();
          profiler.enter(relation);
          Downstream measured = downstream.between(profiler.meter(), consumer);
          Stage work = new Stage.Deferred(() -> stages(relation, filters, measured));
          return List.of(
              new Stage.Portion(shares.of(relation), List.of(work)),
              Stage.run(() -> leave(downstream)));
        });
  }

  private void leave(Downstream downstream) {
    if (profiler.meter().isOn() && downstream.isFinished()) {
      profiler.meter().add(Meter.Count.STOPS_AT_LIMIT, 1);
    }
    profiler.leave();
  }

  /** That of the operator whose stages are running. */
  Workspace workspace() {
    return profiler.workspace();
  }

  /** The operator whose stages are running applies this filter. */
  void noteUse(ColumnFilter filter) {
    boolean ofJoin = filter.filter() instanceof JoinFilter;
    profiler.meter().add(ofJoin ? Meter.Count.JOIN_FILTERS : Meter.Count.TOP_N_FILTERS, 1);
  }

  Estimator estimator() {
    return estimator;
  }

  private List<Stage> stages(Relation relation, List<ColumnFilter> filters, Downstream downstream) {
    return switch (relation) {
      case Scan scan when scan.table() instanceof PagedTable input ->
          List.of(input.scan(scan, downstream));
      case Scan scan -> scan(scan, filters, downstream);
      case Values values -> List.of(downstream.fedBy(() -> new ValuesSource(values)));
      case Filter(Relation input, Expression condition) -> {
        Downstream filtered = downstream.behind(FilterOperator.of(input.output(), condition));
        yield List.of(
            feed(
                input, filters, SplitOperator.guard(filtered, input.output(), List.of(condition))));
      }
      case Project(Relation input, List<Assignment> assignments) -> {
        List<Expression> values = assignments.stream().map(Assignment::value).toList();
        List<ColumnFilter> routed = FilterRouting.renamed(filters, relation.output(), values);
        yield List.of(feed(input, routed, projected(input, values, downstream)));
      }
      case Expand(Relation input, _, List<List<Expression>> projections) ->
          List.of(
              feed(
                  input,
                  List.of(),
                  downstream.behind(new ProjectOperator(input.output(), projections))));
      case Limit limit ->
          List.of(feed(limit.input(), List.of(), downstream.behind(new LimitOperator(limit))));
      case UnionAll(List<Relation> inputs, List<Column> output) ->
          inputs.stream()
              .map(
                  input ->
                      feed(
                          input,
                          FilterRouting.renamed(filters, output, input.output()),
                          downstream))
              .toList();
      case Relation.Unnest unnest -> List.of(unnest(unnest, filters, downstream));
      case Relation.Recursion recursion -> recursions.plan(recursion, downstream);
      case Relation.WorkingTable working -> recursions.read(working, downstream);
      case Join join ->
          recursions
              .probeKept(join, downstream)
              .orElseGet(() -> new JoinStages(this, join, filters, downstream).stages());
      case Aggregate aggregate -> GroupingStages.of(this, aggregate, filters, downstream);
      case Relation.Window window -> window(window, downstream);
      case Sort sort -> sort(sort, filters, downstream);
      case Relation.TopN topN -> topN(topN, downstream);
      case Shared shared -> shared(shared, downstream);
    };
  }

  private List<Stage> scan(Scan scan, List<ColumnFilter> filters, Downstream downstream) {
    List<Stage> stages = new ArrayList<>();
    List<ColumnFilter> used = new ArrayList<>();
    for (ColumnFilter filter : FilterRouting.through(filters, scan.output())) {
      if (filter.filter() instanceof JoinFilter keys) {
        if (!keys.isWorthwhile(scan.table().rowCount())) {
          continue;
        }
        stages.addAll(keys.prepare(scan.table().rowCount()));
      }
      used.add(filter);
      noteUse(filter);
    }
    // A top-N finds a tight bound at once if it meets the greatest values first.
    boolean backwards =
        used.stream()
            .anyMatch(
                filter ->
                    filter.filter() instanceof TopNFilter bound
                        && bound.isDescending()
                        && estimator.statistics(scan, filter.column()).clustered());
    stages.add(
        downstream.fedBy(
            () -> {
              TableScan source = new TableScan(scan, used);
              source.countTable(profiler.meter());
              return backwards ? new ReversedSource(source) : source;
            }));
    return stages;
  }

  private Stage unnest(Relation.Unnest unnest, List<ColumnFilter> filters, Downstream downstream) {
    Relation input = unnest.input();
    UnnestOperator operator = new UnnestOperator(unnest);
    return SeriesSource.of(unnest)
        .map(series -> series(series, input, downstream))
        .orElseGet(
            () ->
                feed(
                    input,
                    FilterRouting.through(filters, input.output()),
                    projected(input, operator.input(), downstream.behind(operator))));
  }

  /** The series stands in for its input of one row, which a profile should not show as unused. */
  private Stage series(SeriesSource series, Relation oneRow, Downstream downstream) {
    profiler.enter(oneRow);
    profiler.meter().add(Meter.Count.ROWS, 1);
    profiler.leave();
    return downstream.fedBy(() -> series);
  }

  private List<Stage> sort(Sort sort, List<ColumnFilter> filters, Downstream downstream) {
    SpillingCollector rows = sorter(sort, sort.keys(), Long.MAX_VALUE, downstream);
    return List.of(feed(sort.input(), filters, new Downstream(rows)), rows.finish());
  }

  private List<Stage> window(Relation.Window window, Downstream downstream) {
    WindowLayout layout = new WindowLayout(window);
    WindowOperator operator = new WindowOperator(layout, workspace());
    Downstream toSpool =
        projected(window.input(), layout.spooled(), new Downstream(operator.sink()));
    return List.of(feed(window.input(), List.of(), toSpool), operator.output(downstream));
  }

  private List<Stage> topN(Relation.TopN topN, Downstream downstream) {
    if (topN.count() == 0) {
      return List.of();
    }
    SpillingCollector candidates = sorter(topN.input(), topN.keys(), topN.count(), downstream);
    TopN operator = new TopN(topN, candidates, workspace());
    ColumnFilter bound = new ColumnFilter(topN.keys().getFirst().column(), operator.filter());
    return List.of(
        feed(topN.input(), List.of(bound), new Downstream(operator)), candidates.finish());
  }

  private SpillingCollector sorter(
      Relation rows, List<SortKey> keys, long limit, Downstream downstream) {
    return new Sorter(
            rows.output(), keys, limit, () -> estimator.rows(rows), workspace(), downstream)
        .input();
  }

  /** The first use runs the subplan. Its rows are kept until the query ends. */
  private List<Stage> shared(Shared shared, Downstream downstream) {
    RowSpool kept = sharedRows.get(shared.id());
    if (kept != null) {
      return List.of(downstream.fedBy(() -> kept));
    }
    RowSpool rows = new RowSpool(shared.output(), workspace(), "a shared subplan");
    sharedRows.put(shared.id(), rows);
    profiler.meter().add(Meter.Count.SUBPLAN_RUNS, 1);
    return List.of(
        feed(shared.definition(), List.of(), new Downstream(rows)),
        rows.seal(),
        downstream.fedBy(() -> rows));
  }

  private static Downstream projected(
      Relation input, List<? extends Expression> values, Downstream downstream) {
    return ProjectOperator.before(downstream, input.output(), values);
  }
}
