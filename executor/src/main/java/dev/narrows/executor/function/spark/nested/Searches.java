package dev.narrows.executor.function.spark.nested;

import static dev.narrows.executor.function.nested.ElementPicker.ABSENT;

import dev.narrows.executor.function.nested.ElementSearch;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/** The functions of a list and a value to look for. Each gives NULL for a NULL argument. */
final class Searches {
  private final Picks picks;
  private final VectorBuffer buffer;

  Searches(Type element, MemoryBudget memory) {
    picks = new Picks(element, memory);
    buffer = new VectorBuffer(memory);
  }

  static boolean holdsNull(ListVector lists, int row) {
    Vector elements = lists.elements();
    if (elements.mayHaveNulls()) {
      int start = lists.starts()[row];
      for (int position = start; position < start + lists.length(row); position++) {
        if (elements.isNull(position)) {
          return true;
        }
      }
    }
    return false;
  }

  /** It counts from 1, and is 0 if there is none. */
  LongVector position(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    ElementSearch search = new ElementSearch(lists.elements(), arguments[1]);
    long[] positions = buffer.longs(size);
    for (int row = 0; row < size; row++) {
      int start = lists.starts()[row];
      int found = search.find(row, start, lists.length(row), 1);
      positions[row] = found == ABSENT ? 0 : found - start + 1;
    }
    return new LongVector(positions, Nulls.ofAny(arguments, size, buffer), 0, Integer.MAX_VALUE);
  }

  /** If there is no match, a NULL element makes it unknown. */
  FlatVector contains(FlatVector[] arguments, int size) {
    LongVector positions = position(arguments, size);
    long[] results = positions.values();
    boolean[] nulls = buffer.child(0).nulls(size);
    for (int row = 0; row < size; row++) {
      results[row] = Math.min(results[row], 1);
      nulls[row] =
          positions.isNull(row) || (results[row] == 0 && holdsNull((ListVector) arguments[0], row));
    }
    return new LongVector(results, nulls, 0, 1);
  }

  FlatVector remove(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    ElementSearch search = new ElementSearch(lists.elements(), arguments[1]);
    picks.open(size);
    for (int row = 0; row < size; row++) {
      int next = lists.starts()[row];
      int end = next + lists.length(row);
      while (next < end) {
        int found = search.find(row, next, end - next, 1);
        int keptEnd = found == ABSENT ? end : found;
        picks.addRange(next, keptEnd - next);
        next = keptEnd + 1;
      }
      picks.endRow(row);
    }
    return picks.from(lists.elements(), Nulls.ofAny(arguments, size, buffer));
  }
}
