package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.function.aggregate.Accumulator;
import dev.narrows.executor.function.aggregate.Groups;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.ColumnSource;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;

/** One worker's groups. As a source of columns it has the keys and then the states, by group id. */
final class GroupTable implements ColumnSource {
  private final List<AggregationLayout.State> states;
  private final int keyCount;
  private final TableKeys keys;
  private final Accumulator[] accumulators;
  private final Groups groups;
  private final int[] ids;

  GroupTable(List<Type> keyTypes, List<AggregationLayout.State> states, MemoryBudget memory) {
    this.states = states;
    keyCount = keyTypes.size();
    keys = new TableKeys(keyTypes, memory);
    accumulators =
        states.stream()
            .map(state -> state.reduction().newAccumulator(state.inputType(), memory))
            .toArray(Accumulator[]::new);
    groups = new Groups(memory);
    ids = memory.newInts(Batch.MAX_ROWS);
  }

  int groupCount() {
    return keys.stored().count();
  }

  TableKeys keys() {
    return keys;
  }

  /** Folds the batch in, unless the index does not suit its keys. */
  boolean add(Batch batch, Vector[] batchKeys, GroupIndex index) {
    if (!index.assign(batchKeys, batch.size(), keys.stored(), ids)) {
      return false;
    }
    groups.of(ids, batch.size(), groupCount());
    for (int state = 0; state < accumulators.length; state++) {
      accumulators[state].add(groups, batch.column(states.get(state).channel()));
    }
    return true;
  }

  @Override
  public Vector gather(int channel, Selection groupIds, VectorBuffer buffer) {
    return channel < keyCount
        ? keys.gather(channel, groupIds, buffer)
        : accumulators[channel - keyCount].read(groupIds, buffer);
  }

  void clear() {
    keys.stored().clear();
    for (Accumulator accumulator : accumulators) {
      accumulator.clear();
    }
  }
}
