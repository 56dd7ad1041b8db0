package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs up the elements of lists, as structs. NULLs lengthen the shorter lists. */
final class Zips implements Kernel {
  private final Picks[] fields;
  private final boolean requiresEqualLengths;
  private final VectorBuffer buffer;

  Zips(List<Type> elements, boolean requiresEqualLengths, MemoryBudget memory) {
    this.requiresEqualLengths = requiresEqualLengths;
    fields = elements.stream().map(type -> new Picks(type, memory)).toArray(Picks[]::new);
    buffer = new VectorBuffer(memory);
  }

  /** For each list, the offsets of its elements. All are ranges of the longest. */
  static Kernel offsets(MemoryBudget memory) {
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      ListVector lists = (ListVector) arguments[0];
      int longest = 0;
      for (int row = 0; row < size; row++) {
        longest = Math.max(longest, lists.length(row));
      }
      long[] offsets = buffer.longs(longest);
      for (int offset = 0; offset < longest; offset++) {
        offsets[offset] = offset;
      }
      int[] zeros = buffer.starts(size);
      Arrays.fill(zeros, 0, size, 0);
      return new ListVector(
          zeros, lists.lengths(), new LongVector(offsets, null, 0, longest), lists.nulls());
    };
  }

  /** Lists of structs, from a list for each field. The lists have the same ranges. */
  static ListVector ofFields(ListVector... fields) {
    Vector[] vectors = Stream.of(fields).map(ListVector::elements).toArray(Vector[]::new);
    return fields[0].withElements(new StructVector(vectors, null));
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    boolean[] nulls = Nulls.ofAny(arguments, size, buffer);
    int[] longest = buffer.lengths(size);
    Arrays.fill(longest, 0, size, 0);
    for (FlatVector argument : arguments) {
      for (int row = 0; row < size; row++) {
        longest[row] = Math.max(longest[row], ((ListVector) argument).length(row));
      }
    }
    ListVector[] padded = new ListVector[fields.length];
    Arrays.setAll(
        padded, field -> pad((ListVector) arguments[field], longest, nulls, size, fields[field]));
    return ofFields(padded);
  }

  private ListVector pad(
      ListVector lists, int[] longest, boolean @Nullable [] nulls, int size, Picks picks) {
    picks.open(size);
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        int missing = longest[row] - lists.length(row);
        if (missing > 0 && requiresEqualLengths) {
          throw new QueryException(ErrorCode.INVALID_VALUE, "The lists differ in length");
        }
        picks.addRange(lists.starts()[row], lists.length(row));
        picks.addNulls(missing);
      }
      picks.endRow(row);
    }
    return picks.from(lists.elements(), nulls);
  }
}
