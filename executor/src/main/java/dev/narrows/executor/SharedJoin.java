package dev.narrows.executor;

import dev.narrows.executor.input.HeldTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.join.HashJoin;
import dev.narrows.executor.operator.join.JoinLayout;
import dev.narrows.executor.operator.store.RowCollector;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.SharedBuilds;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import java.util.List;
import java.util.Optional;

/** Builds a join's index of a held table once, for all the runs that probe it. */
final class SharedJoin {
  /** All of a join but for where its probe rows come from. Columns are equal by their ids alone. */
  private record Key(Relation.Join join, List<Type> probeTypes, List<Type> buildTypes) {}

  private SharedJoin() {}

  /** Empty if the run must build its own, which can spill. */
  static Optional<HashJoin> of(Relation.Join join, JoinLayout layout) {
    if (!(SharedBuilds.tableOf(join).orElse(null) instanceof HeldTable table)) {
      return Optional.empty();
    }
    Relation anyRows = new Relation.Values(join.left().output(), List.of());
    Key key =
        new Key(
            new Relation.Join(join.type(), anyRows, join.right(), join.condition(), join.mark()),
            Column.typesOf(layout.probe().columns()),
            Column.typesOf(layout.build().columns()));
    return table.join(
        key,
        workspace -> fits(table, workspace) ? build(join, layout, workspace) : Optional.empty());
  }

  private static boolean fits(HeldTable table, Workspace workspace) {
    return table.pages() instanceof RowSpool rows
        && rows.isInMemory()
        && workspace.share().mayKeep(0, rows.bytes() + HashJoin.BYTES_PER_ROW * rows.rowCount());
  }

  /** On this thread alone, since other workers may be waiting for it. */
  private static Optional<HashJoin> build(
      Relation.Join join, JoinLayout layout, Workspace workspace) {
    MemoryBudget memory = workspace.memory().pagedChild("a join");
    try (MemoryBudget scratch = workspace.memory().child("a pipeline")) {
      Worker worker = new Worker(scratch, Batch.MAX_ROWS);
      RowCollector rows = new RowCollector(Column.typesOf(layout.build().columns()), memory);
      PipelinePlanner.plan(
              join.right(), layout.build().expressions(), rows, new Profiler(workspace))
          .runAlone(worker);
      HashJoin operator = new HashJoin(layout, rows.seal(), null, memory);
      operator.buildIndex().forEach(stage -> stage.runAlone(worker));
      return Optional.of(operator);
    } catch (RuntimeException | Error failure) {
      memory.close();
      throw failure;
    }
  }
}
