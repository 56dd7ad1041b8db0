package dev.narrows.executor.function.nested;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.ScalarFunctions;
import dev.narrows.executor.function.nested.NestedFunction.Trait;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DenseLists;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import dev.narrows.executor.vector.packed.Direction;
import dev.narrows.executor.vector.packed.KeyPacker;
import dev.narrows.executor.vector.packed.KeySorter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions that make a list of the elements of others. */
public final class ListFunctions {
  /** The directions of a sort, by their names in Substrait. */
  public static final Map<String, Direction> DIRECTIONS =
      Map.of(
          "ASC_NULLS_FIRST", new Direction(false, true),
          "ASC_NULLS_LAST", new Direction(false, false),
          "DESC_NULLS_FIRST", new Direction(true, true),
          "DESC_NULLS_LAST", new Direction(true, false));

  private ListFunctions() {}

  /** The standard's sort, if the call is one. Without a direction it ascends, with NULLs last. */
  public static Optional<BoundFunction> sort(
      String name, List<Type> types, Map<String, List<String>> options) {
    if (!name.equals("sort") || types.size() != 1 || !(types.getFirst() instanceof Type.ListOf)) {
      return Optional.empty();
    }
    Direction direction =
        options.getOrDefault("direction", List.of("ASC_NULLS_LAST")).stream()
            .filter(DIRECTIONS::containsKey)
            .findFirst()
            .map(DIRECTIONS::get)
            .filter(_ -> Set.of("direction").containsAll(options.keySet()))
            .orElseThrow(
                () ->
                    QueryException.unsupported("The option " + options + " of the function sort"));
    return Optional.of(
        new NestedFunction(
            "sort[" + direction + "]",
            types,
            types.getFirst(),
            Set.of(Trait.COPIES),
            memory -> sortKernel(direction, memory)));
  }

  static Optional<BoundFunction> slice(List<Type> types) {
    return types.size() == 3
            && types.getFirst() instanceof Type.ListOf list
            && types.get(1).isInteger()
            && types.get(2).isInteger()
        ? Optional.of(
            new NestedFunction(
                "list_slice",
                List.of(list, Type.BIGINT, Type.BIGINT),
                list,
                Set.of(),
                ListFunctions::sliceKernel))
        : Optional.empty();
  }

  static Optional<BoundFunction> concatenation(List<Type> types) {
    if (types.size() != 2) {
      return Optional.empty();
    }
    return ScalarFunctions.commonType(types.getFirst(), types.getLast())
        .filter(Type.ListOf.class::isInstance)
        .map(
            list ->
                new NestedFunction(
                    "list_concat",
                    List.of(list, list),
                    list,
                    Set.of(Trait.TAKES_NULLS, Trait.COPIES),
                    memory -> concatenationKernel(((Type.ListOf) list).element(), memory)));
  }

  private static Kernel sortKernel(Direction direction, MemoryBudget memory) {
    KeyPacker packer = new KeyPacker(List.of(direction), memory);
    KeySorter sorter = new KeySorter(memory);
    VectorBuffer denseBuffer = new VectorBuffer(memory);
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      DenseLists dense = DenseLists.of((ListVector) arguments[0], size, denseBuffer);
      ListVector lists = dense.lists();
      int total = dense.elementCount();
      FlatVector elements = lists.elements().flatten(total, denseBuffer);
      BytesVector keys = packer.pack(new FlatVector[] {elements}, total);
      int[] order = buffer.codes(total);
      Arrays.setAll(order, index -> index);
      int sorted = 0;
      for (int row = 0; row < size; row++) {
        // A list that repeats the one before shares its range.
        if (lists.length(row) > 0 && lists.starts()[row] == sorted) {
          sorter.sort(keys, order, sorted, lists.length(row));
          sorted += lists.length(row);
        }
      }
      return lists.withElements(
          elements.gather(Selection.unordered(order, total), buffer.child(0)));
    };
  }

  /** Both bounds are included. They count from 1, or from the end if negative. */
  private static Kernel sliceKernel(MemoryBudget memory) {
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      ListVector lists = (ListVector) arguments[0];
      long[] firsts = ((LongVector) arguments[1]).values();
      long[] lasts = ((LongVector) arguments[2]).values();
      int[] starts = buffer.starts(size);
      int[] lengths = buffer.lengths(size);
      for (int row = 0; row < size; row++) {
        int length = lists.length(row);
        int from = Math.clamp(firsts[row] < 0 ? length + firsts[row] : firsts[row] - 1, 0, length);
        int to = Math.clamp(lasts[row] < 0 ? length + lasts[row] + 1 : lasts[row], from, length);
        starts[row] = lists.starts()[row] + from;
        lengths[row] = to - from;
      }
      return new ListVector(
          starts, lengths, lists.elements(), Nulls.ofAny(arguments, size, buffer));
    };
  }

  /** A NULL counts as an empty list, unless both are NULL. */
  private static Kernel concatenationKernel(Type element, MemoryBudget memory) {
    VectorBuilder both = new VectorBuilder(new Type.ListOf(element), memory);
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      both.clear();
      both.append(arguments[0], size);
      both.append(arguments[1], size);
      ListVector halves = (ListVector) both.build();
      int[] lengths = buffer.lengths(size);
      boolean[] nulls = buffer.nulls(size);
      int[] alternating = buffer.child(1).codes(2 * size);
      for (int row = 0; row < size; row++) {
        lengths[row] = halves.length(row) + halves.length(size + row);
        nulls[row] = halves.isNull(row) && halves.isNull(size + row);
        alternating[2 * row] = row;
        alternating[2 * row + 1] = size + row;
      }
      Selection positions =
          halves
              .gather(Selection.unordered(alternating, 2 * size), buffer.child(1))
              .elementPositions(0, 2 * size, buffer);
      Vector elements = halves.elements().gather(positions, buffer.child(0));
      return ListVector.endToEnd(lengths, size, elements, nulls, buffer);
    };
  }
}
