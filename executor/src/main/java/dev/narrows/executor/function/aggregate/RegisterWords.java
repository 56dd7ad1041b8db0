package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The registers of HyperLogLog++ as Spark's buffer holds them: ten of six bits in each long, the
 * first in the lowest bits. A register stands for any hash that would set it, so a list of such
 * words turns into {@link HyperLogLog} sketches, and back, with nothing lost.
 *
 * @param indexBits there are two to the power of this many registers
 */
public record RegisterWords(int indexBits) {
  public static final Type TYPE = new Type.ListOf(Type.BIGINT);

  private static final int REGISTER_BITS = 6;
  private static final int REGISTERS_IN_WORD = 10;

  /**
   * For more registers than a sketch has, the hashes are dealt out to several by their first bits.
   */
  public int sketchCount() {
    return 1 << dealtBits();
  }

  /** The function from a hash to what one of the sketches takes of it, which for most is NULL. */
  public BoundFunction share(int sketch) {
    return new NestedFunction(
        "share_" + sketch + "_of_" + sketchCount(),
        List.of(Type.BIGINT),
        Type.BIGINT,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> share((LongVector) arguments[0], size, sketch, buffer);
        });
  }

  /** The function from the words to one of the sketches. */
  public BoundFunction toSketch(int sketch) {
    return new NestedFunction(
        "sketch_" + sketch + "_of_words_" + indexBits,
        List.of(TYPE),
        Type.BINARY,
        Set.of(NestedFunction.Trait.CAN_FAIL),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> sketches((ListVector) arguments[0], size, sketch, buffer);
        });
  }

  /** The function from the sketches, of which the empty are NULL, to the words. */
  public BoundFunction ofSketches() {
    return new NestedFunction(
        "register_words_" + indexBits,
        Collections.nCopies(sketchCount(), Type.BINARY),
        TYPE,
        Set.of(NestedFunction.Trait.TAKES_NULLS),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> words(arguments, size, buffer);
        });
  }

  /** Sets all the registers from one row of the sketches. */
  void fold(FlatVector[] sketches, int row, byte[] registers) {
    Arrays.fill(registers, 0, 1 << indexBits, (byte) 0);
    for (int sketch = 0; sketch < sketches.length; sketch++) {
      HyperLogLog.fold(
          (BytesVector) sketches[sketch], row, sketchBits(), registers, sketch << sketchBits());
    }
  }

  private int dealtBits() {
    return Math.max(0, indexBits - HyperLogLog.INDEX_BITS);
  }

  private int sketchBits() {
    return indexBits - dealtBits();
  }

  private int wordCount() {
    return (1 << indexBits) / REGISTERS_IN_WORD + 1;
  }

  private LongVector share(LongVector hashes, int size, int sketch, VectorBuffer buffer) {
    long[] rests = buffer.longs(size);
    boolean[] nulls = buffer.nulls(size);
    int bits = dealtBits();
    for (int row = 0; row < size; row++) {
      rests[row] = hashes.values()[row] << bits;
      nulls[row] = hashes.isNull(row) || hashes.values()[row] >>> -bits != sketch;
    }
    return new LongVector(rests, nulls);
  }

  private ListVector words(FlatVector[] sketches, int size, VectorBuffer buffer) {
    byte[] registers = buffer.bytes(1 << indexBits);
    long[] words = buffer.longs(size * wordCount());
    Arrays.fill(words, 0, size * wordCount(), 0);
    for (int row = 0; row < size; row++) {
      fold(sketches, row, registers);
      for (int index = 0; index < 1 << indexBits; index++) {
        words[row * wordCount() + index / REGISTERS_IN_WORD] |=
            (long) registers[index] << (index % REGISTERS_IN_WORD * REGISTER_BITS);
      }
    }
    int[] lengths = buffer.lengths(size);
    Arrays.fill(lengths, 0, size, wordCount());
    return ListVector.endToEnd(lengths, size, new LongVector(words, null), null, buffer);
  }

  private BytesVector sketches(ListVector lists, int size, int sketch, VectorBuffer buffer) {
    long[] words = ((LongVector) lists.elements()).values();
    long[] hashes = buffer.longs(1 << sketchBits());
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    int end = 0;
    for (int row = 0; row < size; row++) {
      if (!lists.isNull(row) && lists.length(row) != wordCount()) {
        throw Accumulator.foreignState();
      }
      int count = lists.isNull(row) ? 0 : hashesOf(words, lists.starts()[row], sketch, hashes);
      byte[] data = buffer.bytes((long) end + HyperLogLog.REGISTERS);
      starts[row] = end;
      lengths[row] = HyperLogLog.write(hashes, count, data, end);
      end += lengths[row];
    }
    return new BytesVector(buffer.bytes(end), starts, lengths, lists.nulls());
  }

  /** Writes a hash for each of the sketch's registers that is set, and returns their number. */
  private int hashesOf(long[] words, int start, int sketch, long[] hashes) {
    int bits = sketchBits();
    int count = 0;
    for (int index = 0; index < 1 << bits; index++) {
      int register = (sketch << bits) + index;
      long word = words[start + register / REGISTERS_IN_WORD];
      long rank =
          (word >>> (register % REGISTERS_IN_WORD * REGISTER_BITS)) & ((1 << REGISTER_BITS) - 1);
      hashes[count] = ((long) index << -bits) | (1L << -bits >>> rank);
      count += rank == 0 ? 0 : 1;
    }
    return count;
  }
}
