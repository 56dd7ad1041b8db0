package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.function.aggregate.AggregateResults;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.CombinedBatch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's second phase: merges the partial rows of a morsel, and then streams its groups. */
final class PartitionMerger implements Source.Reader {
  private static final int MAX_DIRECT_SLOTS = 1 << 19;

  private final AggregationLayout layout;
  private final Partitioning partitioning;
  private final int[] firstPartitions;
  private final PartitionReader partialRows;
  private final GroupTable table;
  private final DirectIndex direct;
  private final HashedIndex hashed;
  private final AggregateResults[] results;
  private final SelectedBatch groups;
  private final CombinedBatch output;
  private final int[] groupIds;
  private int emitted;

  PartitionMerger(
      AggregationLayout layout,
      Partitioning partitioning,
      int[] firstPartitions,
      PartitionReader partialRows,
      Worker worker) {
    this.layout = layout;
    this.partitioning = partitioning;
    this.firstPartitions = firstPartitions;
    this.partialRows = partialRows;
    MemoryBudget memory = worker.memory();
    table = new GroupTable(layout.keyTypes(), layout.mergers(), memory);
    direct = new DirectIndex(layout.keyCount(), memory);
    hashed = new HashedIndex(layout.keyCount(), memory);
    results =
        layout.measures().stream()
            .map(measure -> new AggregateResults(measure.function(), memory))
            .toArray(AggregateResults[]::new);
    groups = new SelectedBatch(layout.partialTypes().size(), memory);
    output = new CombinedBatch(layout.keyCount(), results.length);
    groupIds = memory.newInts(worker.batchRows());
  }

  @Override
  public void open(int morsel) {
    int first = firstPartitions[morsel];
    int end = firstPartitions[morsel + 1];
    List<Bounds> bounds = partitioning.keyBounds(first, end, layout.keyCount());
    boolean narrow = bounds.stream().allMatch(key -> key.width() < MAX_DIRECT_SLOTS);
    // Here each group must be found exactly once, so a key beyond the array means starting again.
    if (!(narrow && merge(first, end, bounds, direct))) {
      merge(first, end, bounds, hashed);
    }
    emitted = 0;
  }

  @Override
  public @Nullable Batch next() {
    int size = Math.min(groupIds.length, table.groupCount() - emitted);
    if (size == 0) {
      return null;
    }
    Batch states = groups.of(table, Selection.range(emitted, size, groupIds));
    emitted += size;
    Vector[] measures = new Vector[results.length];
    for (int measure = 0; measure < results.length; measure++) {
      int[] indexes = layout.statesOf(measure);
      FlatVector[] parts = new FlatVector[indexes.length];
      Arrays.setAll(parts, part -> (FlatVector) states.column(layout.keyCount() + indexes[part]));
      measures[measure] = results[measure].of(parts, size);
    }
    return output.of(states, new VectorBatch(size, measures));
  }

  private boolean merge(int first, int end, List<Bounds> bounds, GroupIndex index) {
    table.clear();
    index.clear();
    partialRows.open(first, end);
    for (Batch batch = partialRows.next(); batch != null; batch = partialRows.next()) {
      Vector[] keys = table.keys().of(batch);
      if (index == direct && table.groupCount() == 0) {
        direct.forgetLayout();
        if (!direct.layOut(keys, batch.size(), bounds, MAX_DIRECT_SLOTS)) {
          return false;
        }
      }
      if (!table.add(batch, keys, index)) {
        return false;
      }
    }
    return true;
  }
}
