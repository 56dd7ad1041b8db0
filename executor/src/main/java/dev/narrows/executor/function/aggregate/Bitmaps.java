package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.memory.MemoryBudget;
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

/** The AND or the OR of bitmaps, which as in Spark have 32,768 bits. What one lacks is zeros. */
public final class Bitmaps extends Accumulator {
  private static final int BYTES = 4096;

  private final boolean intersects;
  private final VectorBuffer bits;

  Bitmaps(Reduction reduction, MemoryBudget memory) {
    super(memory);
    intersects = reduction == Reduction.BIT_AND;
    bits = new VectorBuffer(memory);
  }

  /** The function from a list of bits' positions, or from a binary of any length, to a bitmap. */
  public static BoundFunction of(Type source) {
    return new NestedFunction(
        "bitmap",
        List.of(source),
        Type.BINARY,
        Set.of(NestedFunction.Trait.CAN_FAIL),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> of(arguments[0], size, buffer);
        });
  }

  @Override
  void initialize(int from, int to) {
    byte[] data = bits.bytes((long) to * BYTES);
    Arrays.fill(data, from * BYTES, to * BYTES, (byte) (intersects ? -1 : 0));
  }

  @Override
  void accumulate(Groups groups, FlatVector input) {
    BytesVector bitmaps = (BytesVector) input;
    byte[] target = bits.bytes(0);
    for (int row = 0; row < groups.size(); row++) {
      int length = Math.min(bitmaps.lengths()[row], BYTES);
      int at = groups.ids()[row] * BYTES;
      if (intersects) {
        and(bitmaps.data(), bitmaps.starts()[row], length, target, at);
        Arrays.fill(target, at + length, at + BYTES, (byte) 0);
      } else {
        or(bitmaps.data(), bitmaps.starts()[row], length, target, at);
      }
    }
  }

  @Override
  FlatVector states(Selection groups, VectorBuffer buffer) {
    BytesVector states = FixedLengths.vector(BYTES, groups.size(), null, buffer);
    for (int row = 0; row < groups.size(); row++) {
      System.arraycopy(
          bits.bytes(0), groups.positions()[row] * BYTES, states.data(), row * BYTES, BYTES);
    }
    return states;
  }

  private static void and(byte[] source, int from, int length, byte[] target, int to) {
    for (int index = 0; index < length; index++) {
      target[to + index] &= source[from + index];
    }
  }

  static void or(byte[] source, int from, int length, byte[] target, int to) {
    for (int index = 0; index < length; index++) {
      target[to + index] |= source[from + index];
    }
  }

  private static BytesVector of(FlatVector source, int size, VectorBuffer buffer) {
    BytesVector bitmaps = FixedLengths.vector(BYTES, size, source.nulls(), buffer);
    Arrays.fill(bitmaps.data(), 0, size * BYTES, (byte) 0);
    for (int row = 0; row < size; row++) {
      if (source instanceof ListVector lists) {
        long[] positions = ((LongVector) lists.elements()).values();
        set(positions, lists.starts()[row], lists.length(row), bitmaps.data(), row * BYTES);
      } else if (source instanceof BytesVector given && !given.isNull(row)) {
        int length = Math.min(given.lengths()[row], BYTES);
        or(given.data(), given.starts()[row], length, bitmaps.data(), row * BYTES);
      }
    }
    return bitmaps;
  }

  private static void set(long[] positions, int from, int count, byte[] target, int to) {
    for (int index = from; index < from + count; index++) {
      long position = positions[index];
      if (position < 0 || position >= BYTES * Byte.SIZE) {
        throw new QueryException(ErrorCode.OUT_OF_RANGE, "A bitmap has no bit " + position);
      }
      target[to + (int) (position / Byte.SIZE)] |= (byte) (1 << (position % Byte.SIZE));
    }
  }
}
