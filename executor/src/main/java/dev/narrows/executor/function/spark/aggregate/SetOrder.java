package dev.narrows.executor.function.spark.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.function.spark.hash.HashAlgorithm;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Puts the elements of a list in the order in which Spark's {@code collect_set} gives them: that of
 * a hash table which is at most three quarters full, by bucket and then by hash.
 */
public final class SetOrder implements Kernel {
  private static final int LEAST_BUCKET_BITS = 4;
  private static final int STRING_SEED = 42;

  private final boolean ofBooleans;
  private final VectorBuffer buffer;

  private SetOrder(Type element, MemoryBudget memory) {
    ofBooleans = element.equals(Type.BOOLEAN);
    buffer = new VectorBuffer(memory);
  }

  /** Whether the hash that Spark's table uses is known here. */
  public static boolean isKnownFor(Type element) {
    return element.equals(Type.STRING)
        || (element.physical() == PhysicalType.LONG
            && !(element instanceof Type.Decimal || element instanceof Type.Interval));
  }

  /**
   * Takes the list, and perhaps the number of values for which the table was sized. A table that
   * merges others grows only to suit the largest of them.
   */
  public static BoundFunction of(Type.ListOf list, boolean takesSize) {
    return new NestedFunction(
        "in_set_order",
        takesSize ? List.of(list, Type.BIGINT) : List.of(list),
        list,
        Set.of(),
        memory -> new SetOrder(list.element(), memory));
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    FlatVector elements = (FlatVector) lists.elements();
    int[] starts = buffer.starts(size);
    int end = 0;
    for (int row = 0; row < size; row++) {
      int length = lists.length(row);
      long sizedFor = arguments.length == 1 ? length : ((LongVector) arguments[1]).values()[row];
      // The rows of a window's partition may all share one list.
      if (row > 0
          && arguments.length == 1
          && lists.starts()[row] == lists.starts()[row - 1]
          && length == lists.length(row - 1)) {
        starts[row] = starts[row - 1];
      } else {
        starts[row] = end;
        arrange(elements, lists.starts()[row], length, Math.clamp(sizedFor, 0, length), end);
        end += length;
      }
    }
    FlatVector arranged =
        elements.gather(Selection.unordered(buffer.codes(end), end), buffer.child(0));
    return new ListVector(starts, lists.lengths(), arranged, Nulls.ofAny(arguments, size, buffer));
  }

  private void arrange(FlatVector elements, int from, int count, int sizedFor, int to) {
    long buckets = (sizedFor + 1L) * 4 / 3;
    int bits = Math.max(LEAST_BUCKET_BITS, Long.SIZE - Long.numberOfLeadingZeros(buckets - 1));
    long[] keys = buffer.longs(count);
    for (int index = 0; index < count; index++) {
      int hash = hash(elements, from + index);
      // The low bits are the bucket, and the others compare as a signed number.
      int place = Integer.rotateRight(hash ^ (hash >>> Short.SIZE) ^ Integer.MIN_VALUE, bits);
      keys[index] = ((long) (place ^ Integer.MIN_VALUE) << Integer.SIZE) | (from + index);
    }
    Arrays.sort(keys, 0, count);
    int[] positions = buffer.codes(to + count);
    for (int index = 0; index < count; index++) {
      positions[to + index] = (int) keys[index];
    }
  }

  /** Scala gives a long that fits an int the int's hash. */
  private int hash(FlatVector elements, int index) {
    if (elements instanceof BytesVector text) {
      return (int)
          HashAlgorithm.MURMUR3.ofBytes(
              text.data(), text.starts()[index], text.lengths()[index], STRING_SEED);
    }
    long value = ((LongVector) elements).values()[index];
    if (ofBooleans) {
      return Boolean.hashCode(value != 0);
    }
    return value == (int) value ? (int) value : Long.hashCode(value);
  }
}
