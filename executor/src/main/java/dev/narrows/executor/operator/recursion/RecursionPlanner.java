package dev.narrows.executor.operator.recursion;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Recursion;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.WorkingTable;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.spill.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans the recursions of one run, a round at a time. A round's work depends on its rows alone. */
public final class RecursionPlanner {
  private static final int MAX_ROUNDS = 1_000_000;

  /** Nobody knows how many rounds will come. After this many, progress shows half of them done. */
  private static final double USUAL_ROUNDS = 10;

  private final Feeder feeder;
  private final Profiler profiler;
  private final Map<Column, Source> workingTables = new HashMap<>();
  private final IdentityHashMap<Join, KeptJoin> keptJoins = new IdentityHashMap<>();

  public RecursionPlanner(Feeder feeder, Profiler profiler) {
    this.feeder = feeder;
    this.profiler = profiler;
  }

  public List<Stage> plan(Recursion recursion, Downstream downstream) {
    return new Rounds(recursion, downstream).round(recursion.initial(), () -> {});
  }

  public List<Stage> read(WorkingTable working, Downstream downstream) {
    return List.of(
        downstream.fedBy(() -> Objects.requireNonNull(workingTables.get(working.table()))));
  }

  /** The stages of a join in a step whose index outlives the round; nothing for any other join. */
  public Optional<List<Stage>> probeKept(Join join, Downstream downstream) {
    return Optional.ofNullable(keptJoins.get(join))
        .filter(KeptJoin::mayFit)
        .map(kept -> kept.stages(downstream));
  }

  /** One run of one recursion. */
  private final class Rounds {
    private final Recursion recursion;
    private final Workspace workspace = profiler.workspace();
    private final Meter meter = profiler.meter();
    private final RoundOutput output;
    private final @Nullable NewRows newRows;
    private final List<Join> ownJoins = new ArrayList<>();
    private int number;

    Rounds(Recursion recursion, Downstream downstream) {
      this.recursion = recursion;
      output = new RoundOutput(recursion.output(), downstream, workspace);
      newRows =
          recursion.distinct()
              ? new NewRows(recursion.output(), workingTables, feeder, workspace)
              : null;
      keepJoins(recursion.step());
    }

    List<Stage> round(Relation relation, Runnable afterReading) {
      RowSpool rows = newSpool();
      // The initial rows have a portion of their own.
      double fraction = 1 / (number + USUAL_ROUNDS);
      Stage feed = feeder.feed(relation, new Downstream(rows));
      return List.of(
          number == 0 ? feed : new Stage.Portion(fraction, List.of(feed)),
          Stage.run(afterReading),
          rows.seal(),
          new Stage.Deferred(() -> newRows == null ? emit(rows) : emitNew(newRows, rows)));
    }

    private List<Stage> emitNew(NewRows filter, RowSpool candidates) {
      RowSpool rows = newSpool();
      return List.of(
          withoutProgress(filter.select(candidates, rows)),
          Stage.run(candidates::close),
          new Stage.Deferred(() -> emit(rows)));
    }

    private List<Stage> emit(RowSpool rows) {
      if (rows.morselCount() == 0) {
        return finish(rows);
      }
      return List.of(
          withoutProgress(output.add(rows, number)), new Stage.Deferred(() -> next(rows)));
    }

    private static Stage withoutProgress(Stage stage) {
      return new Stage.Portion(0, List.of(stage));
    }

    private List<Stage> next(RowSpool last) {
      if (output.isUnwanted()) {
        return finish(last);
      }
      if (++number > MAX_ROUNDS) {
        throw new QueryException(
            ErrorCode.LIMIT_EXCEEDED,
            ("A recursive query still has new rows after the limit of %,d rounds."
                    + " Give it a condition that ends it, or use UNION if its data has cycles.")
                .formatted(MAX_ROUNDS));
      }
      meter.add(Meter.Count.ROUNDS, 1);
      workingTables.put(recursion.table(), last);
      return round(recursion.step(), last::close);
    }

    private List<Stage> finish(RowSpool last) {
      last.close();
      ownJoins.forEach(join -> Objects.requireNonNull(keptJoins.remove(join)).close());
      if (newRows != null) {
        newRows.close();
      }
      return List.of(output.flush());
    }

    private RowSpool newSpool() {
      return new RowSpool(recursion.output(), workspace, "a recursive query");
    }

    private void keepJoins(Relation relation) {
      switch (relation) {
        case Join join when Recursion.keepsBuildSide(join) -> {
          if (keptJoins.putIfAbsent(join, new KeptJoin(join, feeder, profiler.workspaceOf(join)))
              == null) {
            ownJoins.add(join);
          }
          keepJoins(join.left());
        }
        case Shared _ -> {}
        default -> relation.inputs().forEach(this::keepJoins);
      }
    }
  }
}
