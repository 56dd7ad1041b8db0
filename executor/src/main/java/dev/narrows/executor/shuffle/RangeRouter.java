package dev.narrows.executor.shuffle;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.List;

/** Finds each row among the bounds of the partitions by a binary search. */
final class RangeRouter implements Routing.Router {
  private final Routing.Ranges.Order[] orders;
  private final FlatVector[] bounds;
  private final int boundCount;

  RangeRouter(Routing.Ranges ranges, List<Type> keyTypes, MemoryBudget memory) {
    orders = ranges.orders().toArray(Routing.Ranges.Order[]::new);
    boundCount = ranges.bounds().size();
    bounds = new FlatVector[orders.length];
    for (int key = 0; key < bounds.length; key++) {
      VectorBuilder values = new VectorBuilder(keyTypes.get(key), memory);
      for (List<Value> bound : ranges.bounds()) {
        values.append(bound.get(key));
      }
      bounds[key] = values.build();
    }
  }

  @Override
  public void route(FlatVector[] keys, int size, int[] target, int from) {
    for (int row = 0; row < size; row++) {
      int low = 0;
      int high = boundCount;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (comesAfter(keys, row, middle)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      target[from + row] = low;
    }
  }

  private boolean comesAfter(FlatVector[] keys, int row, int bound) {
    for (int key = 0; key < keys.length; key++) {
      boolean isNull = keys[key].isNull(row);
      if (isNull != bounds[key].isNull(bound)) {
        return isNull != orders[key].nullsFirst();
      }
      int order = isNull ? 0 : ValueOrder.compare(keys[key], row, bounds[key], bound);
      if (order != 0) {
        return (order > 0) != orders[key].descending();
      }
    }
    return false;
  }
}
