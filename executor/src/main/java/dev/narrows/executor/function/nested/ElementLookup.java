package dev.narrows.executor.function.nested;

import static dev.narrows.executor.function.nested.ElementPicker.ABSENT;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/** Finds one element of each list, or one value of each map. Where there is none, it is NULL. */
final class ElementLookup {
  private final ElementPicker picker;
  private final VectorBuffer found;

  ElementLookup(Type element, MemoryBudget memory) {
    picker = new ElementPicker(element, memory);
    found = new VectorBuffer(memory);
  }

  /** An index counts from 1, or from the end if it is negative. */
  FlatVector byIndex(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    LongVector indexes = (LongVector) arguments[1];
    int[] positions = found.codes(size);
    for (int row = 0; row < size; row++) {
      long index = indexes.values()[row];
      int length = lists.length(row);
      long offset = index < 0 ? length + index : index - 1;
      boolean present = !indexes.isNull(row) && offset >= 0 && offset < length;
      positions[row] = present ? lists.starts()[row] + (int) offset : ABSENT;
    }
    return picker.pick(lists.elements(), positions, size);
  }

  /** Of equal keys the last counts, as Parquet's specification says. */
  FlatVector byLastKey(FlatVector[] arguments, int size) {
    return byKey(arguments, size, -1);
  }

  /** Of equal keys the first counts, as in Spark. */
  FlatVector byFirstKey(FlatVector[] arguments, int size) {
    return byKey(arguments, size, 1);
  }

  private FlatVector byKey(FlatVector[] arguments, int size, int step) {
    ListVector maps = (ListVector) arguments[0];
    Vector[] entries = ((StructVector) maps.elements()).fields();
    ElementSearch search = new ElementSearch(entries[0], arguments[1]);
    int[] positions = found.codes(size);
    for (int row = 0; row < size; row++) {
      int start = maps.starts()[row];
      int length = maps.length(row);
      positions[row] = search.find(row, step > 0 ? start : start + length - 1, length, step);
    }
    return picker.pick(entries[1], positions, size);
  }
}
