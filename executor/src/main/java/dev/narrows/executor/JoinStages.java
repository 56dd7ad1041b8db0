package dev.narrows.executor;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.ProjectOperator;
import dev.narrows.executor.operator.join.HashJoin;
import dev.narrows.executor.operator.join.JoinFilter;
import dev.narrows.executor.operator.join.JoinLayout;
import dev.narrows.executor.operator.join.SpilledJoin;
import dev.narrows.executor.operator.partition.Partitioner;
import dev.narrows.executor.operator.partition.SpilledPartitions;
import dev.narrows.executor.operator.partition.SpillingCollector;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.scan.ColumnFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Plans one run of a join: its build side first, and the rest by what that turns out to be. */
final class JoinStages implements SpillingCollector.Owner {
  private final PipelinePlanner planner;
  private final Relation.Join join;
  private final JoinLayout layout;
  private final List<ColumnFilter> filters;
  private final Downstream downstream;
  private final SpillingCollector build;

  JoinStages(
      PipelinePlanner planner,
      Relation.Join join,
      List<ColumnFilter> filters,
      Downstream downstream) {
    this.planner = planner;
    this.join = join;
    this.filters = filters;
    this.downstream = downstream;
    layout = new JoinLayout(join);
    build =
        new SpillingCollector(
            Column.typesOf(layout.build().columns()), this, planner.workspace(), "a join");
  }

  List<Stage> stages() {
    return SharedJoin.of(join, layout).map(this::probeShared).orElseGet(this::buildOwn);
  }

  private List<Stage> probeShared(HashJoin operator) {
    return List.of(probe(operator));
  }

  private List<Stage> buildOwn() {
    Downstream toBuild =
        ProjectOperator.before(
            new Downstream(build), join.right().output(), layout.build().expressions());
    return List.of(
        planner.feed(join.right(), FilterRouting.toBuildSide(filters, join, layout), toBuild),
        build.finish());
  }

  @Override
  public int bytesPerRow() {
    return HashJoin.BYTES_PER_ROW;
  }

  @Override
  public double expectedRows() {
    return planner.estimator().rows(join.right());
  }

  @Override
  public Partitioner partitioner(List<Page> pages, int count) {
    return SpilledJoin.partitioner(layout, count);
  }

  @Override
  public long workingBytes(RowStore rows) {
    return HashJoin.indexBytes(layout, rows, build.memory());
  }

  @Override
  public List<Stage> inMemory(RowStore rows) {
    if (rows.size() == 0 && !join.type().keepsUnmatchedLeft()) {
      return List.of();
    }
    HashJoin operator = new HashJoin(layout, rows, null, build.memory());
    return operator.stages(probe(operator), downstream);
  }

  @Override
  public List<Stage> spilled(SpilledPartitions rows) {
    SpilledJoin operator = new SpilledJoin(layout, rows, planner.workspace(), downstream);
    MemoryBudget keySets = build.memory().part();
    Stage probeSide = feedProbeSide(key -> operator.filterOn(key, keySets), operator.probeSide());
    return List.of(
        // The other half is for joining the partitions.
        new Stage.Portion(0.5, List.of(probeSide)),
        Stage.run(keySets::close),
        new Stage.Deferred(operator::finish));
  }

  private Stage probe(HashJoin operator) {
    Downstream toProbe =
        ProjectOperator.before(
            downstream.behind(operator), join.left().output(), layout.probe().expressions());
    return feedProbeSide(key -> operator.filterOn(key, build.memory()), toProbe);
  }

  private Stage feedProbeSide(Function<JoinLayout.Key, JoinFilter> keyFilters, Downstream target) {
    List<ColumnFilter> routed = new ArrayList<>(FilterRouting.toProbeSide(filters, join));
    if (layout.ignoresUnmatchedProbeRows()) {
      layout
          .keys()
          .forEach(key -> routed.add(new ColumnFilter(key.probe(), keyFilters.apply(key))));
    }
    return planner.feed(join.left(), routed, target);
  }
}
