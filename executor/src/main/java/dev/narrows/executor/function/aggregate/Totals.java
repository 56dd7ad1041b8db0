package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.function.nested.NestedFunction.Trait;
import dev.narrows.executor.function.number.FloatRounding;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The scalar functions around sums and products that are not simply an aggregate's result. */
public final class Totals {
  /** Holds any sum of 64-bit integers. */
  public static final Type WIDE = new Type.Decimal(Type.Decimal.MAX_PRECISION, 0);

  private Totals() {}

  /** From a {@link #WIDE} total to an integer. */
  public static BoundFunction narrow(Type integer, Overflow overflow) {
    BoundFunction slow =
        Boxed.function(
            name("fit", overflow),
            List.of(WIDE),
            integer,
            values -> overflow.fit(Boxed.unscaled(values.getFirst()), integer));
    return new NestedFunction(
        slow.name(),
        slow.argumentTypes(),
        integer,
        Set.of(Trait.CAN_FAIL),
        memory -> {
          Kernel checked = slow.newKernel(List.of(), memory);
          return (arguments, size) ->
              integer.equals(Type.BIGINT) && arguments[0] instanceof LongVector fitting
                  ? fitting
                  : checked.apply(arguments, size);
        });
  }

  /** From a decimal to its upper or its lower 64 bits, either of which can be summed safely. */
  public static BoundFunction half(Type decimal, boolean upper) {
    return new NestedFunction(
        upper ? "upper_half" : "lower_half",
        List.of(decimal),
        Type.BIGINT,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> {
            if (arguments[0] instanceof LongVector narrow) {
              return upper ? zeros(narrow, size, buffer) : narrow;
            }
            WideVector wide = WideVector.of(arguments[0], size, buffer);
            long[] halves = buffer.longs(size);
            for (int row = 0; row < size; row++) {
              // The lower half is read as signed, so a negative one borrows from the upper.
              long low = wide.lows()[row];
              halves[row] = upper ? wide.highs()[row] + (low >>> 63) : low;
            }
            return new LongVector(halves, wide.nulls());
          };
        });
  }

  /** From the sums of the upper and the lower halves, and a divisor, to their quotient. */
  public static BoundFunction fromHalves(int scale, Type.Decimal result, Overflow overflow) {
    BoundFunction slow = fromAnyHalves(scale, result, overflow);
    boolean holdsLongs =
        result.scale() == scale && result.precision() == Type.Decimal.MAX_PRECISION;
    return new NestedFunction(
        slow.name(),
        slow.argumentTypes(),
        result,
        Set.of(Trait.CAN_FAIL),
        memory -> {
          Kernel general = slow.newKernel(List.of(), memory);
          return (arguments, size) ->
              holdsLongs
                      && arguments[1] instanceof LongVector lower
                      && isAll(0, arguments[0], lower, size)
                      && isAll(1, arguments[2], lower, size)
                  ? lower
                  : general.apply(arguments, size);
        });
  }

  private static LongVector zeros(LongVector like, int size, VectorBuffer buffer) {
    long[] zeros = buffer.longs(size);
    Arrays.fill(zeros, 0, size, 0);
    return new LongVector(zeros, like.nulls(), 0, 0);
  }

  /** Whether the values are that number in all the rows that have a total. */
  private static boolean isAll(long number, FlatVector values, LongVector totals, int size) {
    if (!(values instanceof LongVector longs)) {
      return false;
    }
    for (int row = 0; row < size; row++) {
      if (longs.values()[row] != number && !totals.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private static BoundFunction fromAnyHalves(int scale, Type.Decimal result, Overflow overflow) {
    return Boxed.function(
        name("total_of_halves_" + scale, overflow),
        List.of(WIDE, WIDE, Type.BIGINT),
        result,
        values -> {
          BigInteger upper = Boxed.unscaled(values.get(0)).shiftLeft(Long.SIZE);
          BigDecimal sum = new BigDecimal(upper.add(Boxed.unscaled(values.get(1))), scale);
          BigDecimal divisor = new BigDecimal(Boxed.unscaled(values.get(2)));
          BigDecimal quotient = sum.divide(divisor, result.scale(), RoundingMode.HALF_UP);
          return overflow.fit(quotient.unscaledValue(), result);
        });
  }

  /** From a total of doubles, and the least and the greatest of them, to the total. */
  public static BoundFunction finite(Overflow overflow) {
    return Boxed.function(
        name("finite", overflow),
        List.of(Type.DOUBLE, Type.DOUBLE, Type.DOUBLE),
        Type.DOUBLE,
        values -> {
          double total = Boxed.floating(values.get(0));
          if (Double.isFinite(total)
              || !Double.isFinite(Boxed.floating(values.get(1)))
              || !Double.isFinite(Boxed.floating(values.get(2)))) {
            return values.get(0);
          }
          if (overflow == Overflow.ERROR || Double.isNaN(total)) {
            throw Overflow.error(Type.DOUBLE);
          }
          return new Value.OfDouble(Math.copySign(Double.MAX_VALUE, total));
        });
  }

  /** From a sum, which is NULL for no values, and a count to what the average gives. */
  public static BoundFunction average(AggregateFunction average, Type sum) {
    return new NestedFunction(
        "average",
        List.of(sum, Type.BIGINT),
        average.resultType(),
        Set.of(Trait.CAN_FAIL),
        memory -> new AggregateResults(average, memory)::of);
  }

  /** From a list of doubles to their product, with each step rounded the same way. */
  public static BoundFunction product(Type result, RoundingMode rounding) {
    return Boxed.function(
        "product" + FloatRounding.suffix(rounding),
        List.of(new Type.ListOf(Type.DOUBLE)),
        result,
        values -> {
          double[] factors =
              ((Value.OfList) values.getFirst())
                  .elements().stream().mapToDouble(Boxed::floating).toArray();
          // With the sign first, every step errs in the direction that the result must.
          double product = 1;
          for (double factor : factors) {
            product *= Math.copySign(1, factor);
          }
          for (double factor : factors) {
            product = multiply(product, Math.abs(factor), Type.DOUBLE, rounding);
          }
          return new Value.OfDouble(multiply(product, 1, result, rounding));
        });
  }

  private static double multiply(double left, double right, Type type, RoundingMode rounding) {
    return Double.isFinite(left) && Double.isFinite(right) && left != 0 && right != 0
        ? FloatRounding.round(new BigDecimal(left).multiply(new BigDecimal(right)), type, rounding)
        : left * right;
  }

  private static String name(String function, Overflow overflow) {
    return function + "[" + overflow.name().toLowerCase(Locale.ROOT) + "]";
  }
}
