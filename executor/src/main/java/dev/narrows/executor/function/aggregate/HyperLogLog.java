package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A sketch of a set of hashes that tells its size, with a standard error of 1.6%.
 *
 * <p>A small sketch is a set of <em>codes</em>: the first 26 bits of a hash, and the place of the
 * first one in the rest. It counts all but exactly. A large one is 4,096 registers. In a column the
 * two are told apart by their length.
 */
public final class HyperLogLog {
  static final int INDEX_BITS = 12;
  static final int REGISTERS = 1 << INDEX_BITS;

  /** A sketch has fewer codes than this. */
  static final int MAX_CODES = 512;

  static final VarHandle CODES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int RANK_BITS = 6;
  private static final int RANK_MASK = (1 << RANK_BITS) - 1;
  private static final int PREFIX_BITS = Integer.SIZE - RANK_BITS;
  private static final int MAX_RANK = Long.SIZE - INDEX_BITS + 1;

  private HyperLogLog() {}

  /** The function that hashes values of a flat type. */
  public static BoundFunction hash(Type type) {
    return new NestedFunction(
        "hash",
        List.of(type),
        Type.BIGINT,
        Set.of(),
        memory -> {
          Hashing hashing = new Hashing(memory);
          return (arguments, size) ->
              new LongVector(hashing.hash(arguments, size), arguments[0].nulls());
        });
  }

  /** The function from a sketch to its size. */
  public static BoundFunction estimate() {
    return new NestedFunction(
        "estimate_distinct",
        List.of(Type.BINARY),
        Type.BIGINT,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> estimates((BytesVector) arguments[0], size, buffer);
        });
  }

  static FlatVector ofEachRow(FlatVector input, int size, VectorBuffer buffer) {
    if (!(input instanceof LongVector hashes)) {
      return input;
    }
    BytesVector sketches = FixedLengths.vector(Integer.BYTES, size, hashes.nulls(), buffer);
    for (int row = 0; row < size; row++) {
      CODES.set(sketches.data(), row * Integer.BYTES, code(hashes.values()[row]));
    }
    return sketches;
  }

  /** Writes the sketch of hashes whose codes differ, and returns its length. */
  static int write(long[] hashes, int count, byte[] target, int at) {
    if (count < MAX_CODES) {
      for (int index = 0; index < count; index++) {
        CODES.set(target, at + index * Integer.BYTES, code(hashes[index]));
      }
      return count * Integer.BYTES;
    }
    Arrays.fill(target, at, at + REGISTERS, (byte) 0);
    for (int index = 0; index < count; index++) {
      register(hashes[index], target, at);
    }
    return REGISTERS;
  }

  /** Never zero. */
  static int code(long hash) {
    return ((int) (hash >>> Integer.SIZE) & ~RANK_MASK) | rank(hash, PREFIX_BITS);
  }

  static void register(long hash, byte[] registers, int at) {
    register(hash, INDEX_BITS, registers, at);
  }

  private static void register(long hash, int indexBits, byte[] registers, int at) {
    int index = at + (int) (hash >>> -indexBits);
    registers[index] = (byte) Math.max(registers[index], rank(hash, indexBits));
  }

  /** A hash that has this code, and so sets the same register to the same rank as any that has. */
  static long hashOf(int code) {
    long prefix = (long) (code & ~RANK_MASK) << Integer.SIZE;
    return prefix | (1L << (Long.SIZE - PREFIX_BITS) >>> (code & RANK_MASK));
  }

  /** Sets registers, of which there are no more than a sketch has, as the sketch's hashes would. */
  static void fold(BytesVector sketches, int row, int indexBits, byte[] registers, int at) {
    int length = sketches.isNull(row) ? 0 : sketches.lengths()[row];
    int start = sketches.starts()[row];
    if (length != REGISTERS) {
      for (int offset = start; offset < start + length; offset += Integer.BYTES) {
        register(hashOf((int) CODES.get(sketches.data(), offset)), indexBits, registers, at);
      }
      return;
    }
    for (int index = 0; index < REGISTERS; index++) {
      int rank = sketches.data()[start + index];
      if (rank > 0) {
        long hash = ((long) index << -INDEX_BITS) | (1L << -INDEX_BITS >>> rank);
        register(hash, indexBits, registers, at);
      }
    }
  }

  /** The place of the first one after so many bits, counted from 1. */
  private static int rank(long hash, int skipped) {
    return Long.numberOfLeadingZeros((hash << skipped) | (1L << (skipped - 1))) + 1;
  }

  private static LongVector estimates(BytesVector sketches, int size, VectorBuffer buffer) {
    long[] estimates = buffer.longs(size);
    int[] histogram = buffer.codes(RANK_MASK + 1);
    for (int row = 0; row < size; row++) {
      if (!sketches.isNull(row)) {
        estimates[row] =
            sketches.lengths()[row] == REGISTERS
                ? estimateFrom(sketches.data(), sketches.starts()[row], histogram)
                : sketches.lengths()[row] / Integer.BYTES;
      }
    }
    return new LongVector(estimates, sketches.nulls());
  }

  /**
   * Otmar Ertl's estimator of 2017, which needs no table of biases. Its correction for full
   * registers is left out, since that takes some 2^64 values.
   */
  private static long estimateFrom(byte[] registers, int at, int[] histogram) {
    Arrays.fill(histogram, 0);
    for (int index = at; index < at + REGISTERS; index++) {
      histogram[registers[index] & RANK_MASK]++;
    }
    double harmonic = 0;
    for (int rank = MAX_RANK; rank >= 1; rank--) {
      harmonic = (harmonic + histogram[rank]) / 2;
    }
    harmonic += REGISTERS * forEmptyRegisters((double) histogram[0] / REGISTERS);
    return Math.round((double) REGISTERS * REGISTERS / (2 * Math.log(2) * harmonic));
  }

  private static double forEmptyRegisters(double share) {
    double sum = share;
    double power = share;
    for (int term = 0; term < Long.SIZE; term++) {
      power *= power;
      sum += Math.scalb(power, term);
    }
    return sum;
  }
}
