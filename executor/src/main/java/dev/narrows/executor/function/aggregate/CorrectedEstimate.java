package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The estimate of HyperLogLog++, which takes from the raw one the bias measured near it.
 *
 * <p>It is read from {@link HyperLogLog} sketches, whose registers fold exactly into fewer.
 *
 * @param indexBits there are two to the power of this many registers
 * @param threshold up to here, counting the empty registers is the better estimate
 * @param estimates raw estimates, at which the biases were measured
 */
public record CorrectedEstimate(
    int indexBits, double threshold, List<Double> estimates, List<Double> biases) {
  public static final int LEAST_BITS = 4;
  public static final int MOST_BITS = 16;
  private static final int NEIGHBOURS = 6;

  /** The function from the sketches, of which the empty are NULL, to the estimate. */
  public BoundFunction function() {
    return new NestedFunction(
        "corrected_estimate_" + indexBits + "_" + Integer.toHexString(hashCode()),
        Collections.nCopies(new RegisterWords(indexBits).sketchCount(), Type.BINARY),
        Type.BIGINT,
        Set.of(NestedFunction.Trait.TAKES_NULLS),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          double[] measured = estimates.stream().mapToDouble(Double::doubleValue).toArray();
          return (arguments, size) -> estimates(arguments, size, measured, buffer);
        });
  }

  private LongVector estimates(
      FlatVector[] sketches, int size, double[] measured, VectorBuffer buffer) {
    long[] results = buffer.longs(size);
    RegisterWords words = new RegisterWords(indexBits);
    byte[] registers = buffer.bytes(1 << indexBits);
    for (int row = 0; row < size; row++) {
      words.fold(sketches, row, registers);
      results[row] = Math.round(estimate(registers, measured));
    }
    return new LongVector(results, null);
  }

  private double estimate(byte[] registers, double[] measured) {
    int count = 1 << indexBits;
    double harmonic = 0;
    int empty = 0;
    for (int index = 0; index < count; index++) {
      harmonic += Double.longBitsToDouble((long) (Double.MAX_EXPONENT - registers[index]) << 52);
      empty += registers[index] == 0 ? 1 : 0;
    }
    double raw = alpha(count) * count * count / harmonic;
    double counted = count * Math.log((double) count / empty);
    if (empty > 0 && (counted <= threshold || raw <= 2.5 * count)) {
      return counted;
    }
    return raw < 5.0 * count ? raw - biasNear(raw, measured) : raw;
  }

  /** The constants of Flajolet's paper. */
  private static double alpha(int registers) {
    return switch (registers) {
      case 16 -> 0.673;
      case 32 -> 0.697;
      case 64 -> 0.709;
      default -> 0.7213 / (1 + 1.079 / registers);
    };
  }

  /** The mean over a window of measurements, which slides up while that brings it nearer. */
  private double biasNear(double raw, double[] measured) {
    int found = Arrays.binarySearch(measured, raw);
    int from = Math.max(0, (found < 0 ? ~found : found) - NEIGHBOURS + 1);
    int count = Math.min(NEIGHBOURS, measured.length - from);
    while (from + count < measured.length
        && Math.abs(raw - measured[from + count]) < Math.abs(raw - measured[from])) {
      from++;
    }
    double sum = 0;
    for (int index = from; index < from + count; index++) {
      sum += biases.get(index);
    }
    return sum / count;
  }
}
