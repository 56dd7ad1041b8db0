package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;

/**
 * Joins two maps on their keys, as a list of a key and two values. The left's keys come first, and
 * of equal keys in one map the first counts.
 */
final class MapZips implements Kernel {
  private final ElementSet set;
  private final VectorBuilder both;
  private final Picks keys;
  private final Picks[] values;
  private final VectorBuffer buffer;

  MapZips(Type key, Type leftValue, Type rightValue, MemoryBudget memory) {
    set = new ElementSet(memory);
    both = new VectorBuilder(new Type.ListOf(key), memory);
    keys = new Picks(key, memory);
    values = new Picks[] {new Picks(leftValue, memory), new Picks(rightValue, memory)};
    buffer = new VectorBuffer(memory);
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    ListVector left = (ListVector) arguments[0];
    ListVector right = (ListVector) arguments[1];
    FlatLists allKeys =
        FlatLists.ofBoth(
            left.withElements(field(left, 0)), right.withElements(field(right, 0)), size, both);
    set.open(allKeys.elements(), allKeys.elementCount());
    keys.open(size);
    values[0].open(size);
    values[1].open(size);
    for (int row = 0; row < size; row++) {
      set.clear(left.length(row) + right.length(row));
      pickKeys(allKeys, row);
      pickKeys(allKeys, size + row);
      keys.endRow(row);
      pickValues(allKeys, row, left.starts()[row], values[0]);
      values[0].endRow(row);
      pickValues(allKeys, size + row, right.starts()[row], values[1]);
      values[1].endRow(row);
    }
    boolean[] nulls = Nulls.ofAny(arguments, size, buffer);
    return Zips.ofFields(
        keys.from(allKeys.elements(), nulls),
        values[0].from(field(left, 1), nulls),
        values[1].from(field(right, 1), nulls));
  }

  private void pickKeys(FlatLists allKeys, int list) {
    for (int position = allKeys.start(list); position < allKeys.end(list); position++) {
      if (set.add(position)) {
        keys.add(position);
      }
    }
  }

  private void pickValues(FlatLists allKeys, int list, int firstValue, Picks picks) {
    picks.addNulls(set.size());
    for (int index = allKeys.length(list) - 1; index >= 0; index--) {
      picks.set(set.find(allKeys.start(list) + index), firstValue + index);
    }
  }

  private static Vector field(ListVector maps, int index) {
    return ((StructVector) maps.elements()).fields()[index];
  }
}
