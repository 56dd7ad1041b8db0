package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.function.aggregate.Rank;
import dev.narrows.executor.function.aggregate.WeightedRanks;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.packed.Direction;
import dev.narrows.executor.vector.packed.KeyPacker;
import dev.narrows.executor.vector.packed.KeySorter;
import java.util.Arrays;
import java.util.List;

/** Lists of values with their counts, which are positive. Spark's percentiles and mode keep one. */
final class Tallies {
  private final VectorBuffer flattened;
  private final VectorBuffer buffer;
  private final KeyPacker packer;
  private final KeySorter sorter;

  Tallies(MemoryBudget memory) {
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
    packer = new KeyPacker(List.of(Direction.ASCENDING), memory);
    sorter = new KeySorter(memory);
  }

  static boolean isEntry(Type element) {
    return element instanceof Type.Struct entry
        && entry.fields().size() == 2
        && entry.children().getLast().equals(Type.BIGINT);
  }

  /** Sorts the entries, and makes one of those whose values are equal. */
  FlatVector addUp(FlatVector[] arguments, int size) {
    FlatLists lists = FlatLists.of(arguments[0], size, flattened);
    FlatVector values = field(lists, 0);
    long[] counts = ((LongVector) field(lists, 1)).values();
    BytesVector keys = packer.pack(new FlatVector[] {values}, lists.elementCount());
    int[] lengths = buffer.lengths(size);
    int end = 0;
    for (int row = 0; row < size; row++) {
      int start = end;
      int stop = Picks.checkedCount((long) start + lists.length(row));
      int[] order = buffer.codes(stop);
      long[] totals = buffer.longs(stop);
      for (int index = start; index < stop; index++) {
        order[index] = lists.start(row) + index - start;
      }
      sorter.sort(keys, order, start, stop - start);
      for (int index = start; index < stop; index++) {
        if (end == start || Bytes.compare(keys, order[index], keys, order[end - 1]) != 0) {
          order[end] = order[index];
          totals[end++] = 0;
        }
        totals[end - 1] += counts[order[index]];
      }
      lengths[row] = end - start;
    }
    Vector[] entries = {
      values.gather(Selection.unordered(buffer.codes(end), end), buffer.child(2)),
      new LongVector(buffer.longs(end), null)
    };
    return ListVector.endToEnd(
        lengths, size, new StructVector(entries, null), arguments[0].nulls(), buffer);
  }

  FlatVector total(FlatVector[] arguments, int size) {
    FlatLists lists = FlatLists.of(arguments[0], size, flattened);
    long[] counts = ((LongVector) field(lists, 1)).values();
    long[] totals = buffer.longs(size);
    for (int row = 0; row < size; row++) {
      totals[row] = Arrays.stream(counts, lists.start(row), lists.end(row)).sum();
    }
    return new LongVector(totals, arguments[0].nulls());
  }

  /** The place, counted from 1, of the entry that the choice makes with the second argument. */
  FlatVector place(Rank.Choice choice, FlatVector[] arguments, int size) {
    FlatLists lists = FlatLists.of(arguments[0], size, flattened);
    long[] counts = ((LongVector) field(lists, 1)).values();
    double[] fractions = ((DoubleVector) arguments[1]).values();
    long[] places = buffer.longs(size);
    for (int row = 0; row < size; row++) {
      Rank rank = new Rank(choice, fractions[row], 1, false);
      int place = WeightedRanks.place(rank, counts, lists.start(row), lists.length(row));
      places[row] = place - lists.start(row) + 1L;
    }
    return new LongVector(places, Nulls.ofAny(arguments, size, buffer));
  }

  private FlatVector field(FlatLists lists, int index) {
    return ((StructVector) lists.elements())
        .fields()[index].flatten(lists.elementCount(), buffer.child(index));
  }
}
