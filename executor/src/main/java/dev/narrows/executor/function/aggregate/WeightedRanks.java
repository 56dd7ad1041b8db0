package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import java.util.Set;

/** Finds a rank among values that each count as often as their weight says. */
public final class WeightedRanks {
  private WeightedRanks() {}

  /** The function from a list of values and their positive weights, in order, to one value. */
  public static BoundFunction valueAt(Rank rank, Type.ListOf pairs) {
    return new NestedFunction(
        "weighted_" + rank,
        List.of(pairs),
        ((Type.Struct) pairs.element()).children().getFirst(),
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> valuesAt(rank, (ListVector) arguments[0], size, buffer);
        });
  }

  private static FlatVector valuesAt(Rank rank, ListVector lists, int size, VectorBuffer buffer) {
    Vector[] fields = ((StructVector) lists.elements()).fields();
    long[] weights = ((LongVector) fields[1]).values();
    int[] places = buffer.codes(size);
    for (int row = 0; row < size; row++) {
      places[row] = place(rank, weights, lists.starts()[row], lists.length(row));
    }
    return ((FlatVector) fields[0]).gather(Selection.unordered(places, size), buffer.child(0));
  }

  /** Where in a range of the weights the rank lies. The range is in the rank's direction. */
  public static int place(Rank rank, long[] weights, int from, int count) {
    if (rank.choice() == Rank.Choice.MOST_FREQUENT) {
      return heaviest(weights, from, count);
    }
    long total = 0;
    for (int index = from; index < from + count; index++) {
      total += weights[index];
    }
    long before = rank.index(total);
    int place = from;
    while (place < from + count - 1 && before >= weights[place]) {
      before -= weights[place++];
    }
    return place;
  }

  private static int heaviest(long[] weights, int from, int count) {
    int place = from;
    for (int index = from + 1; index < from + count; index++) {
      place = weights[index] > weights[place] ? index : place;
    }
    return place;
  }
}
