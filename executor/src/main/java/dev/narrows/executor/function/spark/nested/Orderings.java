package dev.narrows.executor.function.spark.nested;

import static dev.narrows.executor.function.nested.ElementPicker.ABSENT;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.ElementPicker;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.packed.Direction;
import dev.narrows.executor.vector.packed.KeyPacker;
import dev.narrows.executor.vector.packed.KeySorter;
import java.util.List;

/** The functions that depend on the order of elements. */
final class Orderings {
  private Orderings() {}

  /** Sorts each list by a list of as many keys. Ties keep their order. */
  static Kernel sortBy(Type element, Direction direction, MemoryBudget memory) {
    KeyPacker packer = new KeyPacker(List.of(direction), memory);
    KeySorter sorter = new KeySorter(memory);
    Picks picks = new Picks(element, memory);
    VectorBuffer flattened = new VectorBuffer(memory);
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      ListVector lists = (ListVector) arguments[0];
      FlatLists keys = FlatLists.of(arguments[1], size, flattened);
      BytesVector packed = packer.pack(new FlatVector[] {keys.elements()}, keys.elementCount());
      picks.open(size);
      for (int row = 0; row < size; row++) {
        int length = lists.length(row);
        if (keys.length(row) != length) {
          throw new QueryException(ErrorCode.INVALID_VALUE, "A list and its keys differ in length");
        }
        int[] order = buffer.codes(length);
        for (int index = 0; index < length; index++) {
          order[index] = keys.start(row) + index;
        }
        sorter.sort(packed, order, 0, length);
        for (int index = 0; index < length; index++) {
          picks.add(lists.starts()[row] + (order[index] - keys.start(row)));
        }
        picks.endRow(row);
      }
      return picks.from(lists.elements(), lists.nulls());
    };
  }

  /** The first greatest element, or with a sign of -1 the first least. NULLs are left out. */
  static Kernel extreme(Type element, int sign, MemoryBudget memory) {
    ElementPicker picker = new ElementPicker(element, memory);
    VectorBuffer flattened = new VectorBuffer(memory);
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      FlatLists lists = FlatLists.of(arguments[0], size, flattened);
      int[] positions = buffer.codes(size);
      for (int row = 0; row < size; row++) {
        positions[row] = extreme(lists.elements(), lists.start(row), lists.end(row), sign);
      }
      return picker.pick(lists.elements(), positions, size);
    };
  }

  /**
   * The same lists of floats, unless one has 0.0 before -0.0. Spark's generated code would sort
   * those two, and its interpreter would not.
   */
  static Kernel requireZerosInOrder(MemoryBudget memory) {
    VectorBuffer flattened = new VectorBuffer(memory);
    return (arguments, size) -> {
      FlatLists lists = FlatLists.of(arguments[0], size, flattened);
      DoubleVector floats = (DoubleVector) lists.elements();
      for (int row = 0; row < size; row++) {
        boolean hasPositive = false;
        for (int position = lists.start(row); position < lists.end(row); position++) {
          if (floats.values()[position] == 0 && !floats.isNull(position)) {
            boolean isNegative = Double.doubleToRawLongBits(floats.values()[position]) < 0;
            if (isNegative && hasPositive) {
              throw QueryException.unsupported("Sorting a list that has 0.0 before -0.0");
            }
            hasPositive |= !isNegative;
          }
        }
      }
      return arguments[0];
    };
  }

  private static int extreme(FlatVector elements, int start, int end, int sign) {
    int best = ABSENT;
    for (int position = start; position < end; position++) {
      if (!elements.isNull(position)
          && (best == ABSENT || sign * compare(elements, position, best) > 0)) {
        best = position;
      }
    }
    return best;
  }

  private static int compare(FlatVector elements, int left, int right) {
    return elements instanceof LongVector longs
        ? Long.compare(longs.values()[left], longs.values()[right])
        : Integer.signum(ValueOrder.compare(elements, left, elements, right));
  }
}
