package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;

/** Lists as sets. A result keeps the first of equal elements, in the order of the left list. */
final class SetKernels {
  private final ElementSet set;
  private final Picks picks;
  private final VectorBuilder both;
  private final VectorBuffer flattened;
  private final VectorBuffer buffer;

  SetKernels(Type element, MemoryBudget memory) {
    set = new ElementSet(memory);
    picks = new Picks(element, memory);
    both = new VectorBuilder(new Type.ListOf(element), memory);
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
  }

  FlatVector distinct(FlatVector[] arguments, int size) {
    FlatLists lists = open(FlatLists.of(arguments[0], size, flattened), size);
    for (int row = 0; row < size; row++) {
      set.clear(lists.length(row));
      pickNew(lists, row);
    }
    return picks.from(lists.elements(), arguments[0].nulls());
  }

  FlatVector except(FlatVector[] arguments, int size) {
    FlatLists lists = openBoth(arguments, size);
    for (int row = 0; row < size; row++) {
      set.clear(lists.length(row) + lists.length(size + row));
      set.addAll(lists, size + row);
      pickNew(lists, row);
    }
    return picks.from(lists.elements(), Nulls.ofAny(arguments, size, buffer));
  }

  FlatVector intersect(FlatVector[] arguments, int size) {
    FlatLists lists = openBoth(arguments, size);
    for (int row = 0; row < size; row++) {
      set.clear(lists.length(size + row));
      set.addAll(lists, size + row);
      boolean[] taken = buffer.child(0).nulls(set.size());
      Arrays.fill(taken, 0, set.size(), false);
      for (int position = lists.start(row); position < lists.end(row); position++) {
        int member = set.find(position);
        if (member >= 0 && !taken[member]) {
          taken[member] = true;
          picks.add(position);
        }
      }
      picks.endRow(row);
    }
    return picks.from(lists.elements(), Nulls.ofAny(arguments, size, buffer));
  }

  /** If nothing is shared, a NULL element makes it unknown, unless the other list is empty. */
  FlatVector overlap(FlatVector[] arguments, int size) {
    FlatLists lists = openBoth(arguments, size);
    long[] results = buffer.longs(size);
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      int other = size + row;
      boolean shares = shares(lists, row, other);
      boolean isUnknown =
          !shares
              && lists.length(row) > 0
              && lists.length(other) > 0
              && (Searches.holdsNull(lists.lists(), row)
                  || Searches.holdsNull(lists.lists(), other));
      results[row] = shares ? 1 : 0;
      nulls[row] = isUnknown || arguments[0].isNull(row) || arguments[1].isNull(row);
    }
    return new LongVector(results, nulls, 0, 1);
  }

  private boolean shares(FlatLists lists, int row, int other) {
    set.clear(lists.length(other));
    set.addAll(lists, other);
    for (int position = lists.start(row); position < lists.end(row); position++) {
      if (set.find(position) >= 0 && !lists.elements().isNull(position)) {
        return true;
      }
    }
    return false;
  }

  private void pickNew(FlatLists lists, int row) {
    for (int position = lists.start(row); position < lists.end(row); position++) {
      if (set.add(position)) {
        picks.add(position);
      }
    }
    picks.endRow(row);
  }

  private FlatLists openBoth(FlatVector[] arguments, int size) {
    return open(FlatLists.ofBoth(arguments[0], arguments[1], size, both), size);
  }

  private FlatLists open(FlatLists lists, int size) {
    set.open(lists.elements(), lists.elementCount());
    picks.open(size);
    return lists;
  }
}
