package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Int128;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import dev.narrows.executor.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Turns the states of an aggregate function's reductions into its results. */
public final class AggregateResults {
  private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(Type.Decimal.MAX_PRECISION);

  private final AggregateFunction function;
  private final VectorBuffer buffer;
  private final VectorBuilder slowResults;

  public AggregateResults(AggregateFunction function, MemoryBudget memory) {
    this.function = function;
    buffer = new VectorBuffer(memory);
    slowResults = new VectorBuilder(PhysicalType.LONG, memory);
  }

  /** The states come in the order of {@link AggregateFunction#reductions}. */
  public FlatVector of(FlatVector[] states, int size) {
    return switch (function.kind()) {
      case COUNT -> zeroForNull(states[0], size);
      case SUM -> checkedSum(states[0], size);
      case SUM_OR_ZERO -> zeroForNull(checkedSum(states[0], size), size);
      case AVERAGE -> average(states[0], ((LongVector) states[1]).values(), size);
      default -> states[0];
    };
  }

  public static QueryException sumOverflow(String limit) {
    return new QueryException(
        ErrorCode.OUT_OF_RANGE,
        "A sum does not fit " + limit + ". Cast its argument to a wider type.");
  }

  private FlatVector checkedSum(FlatVector sums, int size) {
    if (!(sums instanceof WideVector wide)) {
      return sums;
    }
    // A wide state has at least one value that does not fit a long.
    if (function.resultType().isInteger()) {
      throw sumOverflow(function.resultType().toString());
    }
    for (int row = 0; row < size; row++) {
      boolean nearLimit = Math.abs((double) wide.highs()[row]) > 0x1p62;
      if (nearLimit && unscaled(wide, row).abs().compareTo(DECIMAL_LIMIT) >= 0) {
        throw sumOverflow("38 digits");
      }
    }
    return wide;
  }

  /** The slot of an empty sum already holds a zero, though a negative one if it is a double. */
  private FlatVector zeroForNull(FlatVector sums, int size) {
    if (sums instanceof DoubleVector(double[] values, var _)) {
      double[] results = buffer.doubles(size);
      for (int row = 0; row < size; row++) {
        results[row] = values[row] + 0.0;
      }
      return new DoubleVector(results, null);
    }
    return sums.withNulls(null);
  }

  private FlatVector average(FlatVector sums, long[] counts, int size) {
    int inputScale = scale(function.argumentTypes().getFirst());
    if (function.resultType().physical() == PhysicalType.DOUBLE) {
      double unit = Math.pow(10, inputScale);
      double[] results = buffer.doubles(size);
      for (int row = 0; row < size; row++) {
        results[row] = toDouble(sums, row) / (counts[row] * unit);
      }
      return new DoubleVector(results, sums.nulls());
    }
    int addedDigits = scale(function.resultType()) - inputScale;
    if (sums instanceof LongVector longs && function.resultType() instanceof Type.Decimal decimal) {
      long[] results = buffer.longs(size);
      boolean fits =
          decimal.precision() > 18
              || (function.argumentTypes().getFirst() instanceof Type.Decimal input
                  && decimal.precision() - addedDigits >= input.precision());
      if (fits && divide(longs, counts, size, addedDigits, results)) {
        return new LongVector(results, sums.nulls());
      }
    }
    return averageSlowly(sums, counts, size, inputScale);
  }

  /** Divides in longs, rounding half away from zero. False if some row needs more bits. */
  private static boolean divide(
      LongVector sums, long[] counts, int size, int digits, long[] results) {
    if (digits < 0 || digits > 18) {
      return false;
    }
    long factor = Math.powExact(10L, digits);
    long limit = Long.MAX_VALUE / 4 / factor;
    for (int row = 0; row < size; row++) {
      if (sums.isNull(row)) {
        continue;
      }
      long sum = sums.values()[row];
      long count = counts[row];
      long whole = sum / count;
      if (whole > limit || whole < -limit || count > limit) {
        return false;
      }
      long rest = sum % count * factor;
      results[row] = whole * factor + (2 * rest + Long.signum(rest) * count) / (2 * count);
    }
    return true;
  }

  private FlatVector averageSlowly(FlatVector sums, long[] counts, int size, int inputScale) {
    Type type = function.resultType();
    // Substrait's average of integers is an integer, truncated.
    RoundingMode rounding = type.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP;
    slowResults.clear();
    for (int row = 0; row < size; row++) {
      if (sums.isNull(row)) {
        slowResults.append(Value.NULL);
        continue;
      }
      BigDecimal average =
          new BigDecimal(unscaled(sums, row), inputScale)
              .divide(BigDecimal.valueOf(counts[row]), scale(type), rounding);
      if (type instanceof Type.Decimal decimal && average.precision() > decimal.precision()) {
        throw new QueryException(
            ErrorCode.OUT_OF_RANGE, "The average " + average + " does not fit " + type);
      }
      slowResults.append(Value.of(average.unscaledValue()));
    }
    return slowResults.build();
  }

  private static int scale(Type type) {
    return type instanceof Type.Decimal decimal ? decimal.scale() : 0;
  }

  private static double toDouble(FlatVector sums, int row) {
    return switch (sums) {
      case DoubleVector doubles -> doubles.values()[row];
      case LongVector longs -> (double) longs.values()[row];
      default -> unscaled(sums, row).doubleValue();
    };
  }

  private static BigInteger unscaled(FlatVector sums, int row) {
    return sums instanceof WideVector wide
        ? Int128.toBigInteger(wide.highs()[row], wide.lows()[row])
        : BigInteger.valueOf(((LongVector) sums).values()[row]);
  }
}
