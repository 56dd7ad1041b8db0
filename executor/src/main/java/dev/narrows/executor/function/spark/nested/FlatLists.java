package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.vector.DenseLists;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;

/** Lists whose elements have neither gaps nor a dictionary, so a kernel may work on them all. */
record FlatLists(ListVector lists, FlatVector elements, int elementCount) {
  static FlatLists of(FlatVector source, int size, VectorBuffer buffer) {
    DenseLists dense = DenseLists.of((ListVector) source, size, buffer);
    FlatVector elements = dense.lists().elements().flatten(dense.elementCount(), buffer);
    return new FlatLists(dense.lists(), elements, dense.elementCount());
  }

  /** The rows of the left, and then those of the right, copied into a builder of their type. */
  static FlatLists ofBoth(FlatVector left, FlatVector right, int size, VectorBuilder builder) {
    builder.clear();
    builder.append(left, size);
    builder.append(right, size);
    ListVector lists = (ListVector) builder.build();
    int count = 0;
    for (int row = 0; row < 2 * size; row++) {
      count = Math.max(count, lists.starts()[row] + lists.length(row));
    }
    return new FlatLists(lists, (FlatVector) lists.elements(), count);
  }

  int start(int row) {
    return lists.starts()[row];
  }

  int length(int row) {
    return lists.length(row);
  }

  int end(int row) {
    return start(row) + length(row);
  }
}
