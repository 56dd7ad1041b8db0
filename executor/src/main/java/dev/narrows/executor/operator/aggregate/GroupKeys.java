package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.List;

/** The keys of a table's groups, in the order of their ids. */
final class GroupKeys {
  private final VectorBuilder[] columns;
  private final VectorBuffer gathered;
  private int count;

  GroupKeys(List<PhysicalType> types, MemoryBudget memory) {
    columns =
        types.stream().map(type -> new VectorBuilder(type, memory)).toArray(VectorBuilder[]::new);
    gathered = new VectorBuffer(memory);
  }

  int count() {
    return count;
  }

  long byteCount() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.byteCount();
    }
    return bytes;
  }

  FlatVector column(int key) {
    return columns[key].build();
  }

  /** Makes each of these rows a new group. */
  void add(Vector[] keys, int[] rows, int rowCount) {
    if (rowCount == 0) {
      return;
    }
    Selection selection = Selection.ascending(rows, rowCount);
    for (int key = 0; key < columns.length; key++) {
      columns[key].append(keys[key].gather(selection, gathered), rowCount);
    }
    count += rowCount;
  }

  void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    count = 0;
  }
}
