package dev.narrows.executor.operator.window;

import dev.narrows.executor.function.aggregate.Reduction;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;

/**
 * Sums of doubles, and extremes of values that fit a long, neither of which can take a value out
 * again. The range is cut at a pivot: what follows it is folded as it comes, and what precedes it
 * was folded backwards from there. The pivot moves to the range's end when the start passes it, so
 * each value is folded twice, and none outside a range leaves a rounding error in it.
 */
final class SlidingFolder implements RangeFolder {
  /** Up to this many doubles are added in the order of their rows, and round as others' do. */
  private static final int SHORT_SUM = 16;

  private final boolean sums;
  private final boolean doubles;

  /**
   * All ones for the greatest, else zero. Complementing values turns that into finding the least.
   */
  private final long flip;

  private final long identity;
  private final CountFolder counts;
  private final VectorBuffer page;
  private final VectorBuffer results;

  /** The results up to the pivot are known from here on. */
  private int first;

  private int pivot;
  private int end;
  private long afterPivot;

  SlidingFolder(Reduction reduction, PhysicalType type, MemoryBudget memory) {
    sums = reduction == Reduction.SUM;
    doubles = type == PhysicalType.DOUBLE;
    flip = reduction == Reduction.MAXIMUM ? -1 : 0;
    identity = sums ? Double.doubleToRawLongBits(-0.0) : Long.MAX_VALUE;
    counts = new CountFolder(memory);
    page = new VectorBuffer(memory);
    results = new VectorBuffer(memory);
  }

  static boolean handles(Reduction reduction, Type input) {
    boolean fitsLong = input.physical() == PhysicalType.LONG && !Type.mayBeWide(input);
    boolean isExtreme = reduction == Reduction.MINIMUM || reduction == Reduction.MAXIMUM;
    return input.physical() == PhysicalType.DOUBLE
        ? isExtreme || reduction == Reduction.SUM
        : isExtreme && fitsLong;
  }

  @Override
  public void load(FlatVector values, int size) {
    counts.load(values, size);
    long[] words = page.longs(size);
    if (values instanceof DoubleVector(double[] numbers, var _)) {
      for (int row = 0; row < size; row++) {
        long bits = Double.doubleToLongBits(numbers[row]);
        words[row] = sums ? bits : DoubleVector.flipNegative(bits) ^ flip;
      }
    } else {
      long[] numbers =
          values instanceof WideVector wides ? wides.lows() : ((LongVector) values).values();
      for (int row = 0; row < size; row++) {
        words[row] = numbers[row] ^ flip;
      }
    }
    boolean[] nulls = values.nulls();
    for (int row = 0; nulls != null && row < size; row++) {
      words[row] = nulls[row] ? identity : words[row];
    }
    page.highs(size);
    restartAt(0);
  }

  @Override
  public FlatVector fold(int[] starts, int[] ends, int count) {
    long[] values = page.longs(0);
    long[] toPivot = page.highs(0);
    long[] words = results.longs(count);
    for (int row = 0; row < count; row++) {
      int start = starts[row];
      boolean restartsSum = sums && start > first && ends[row] - start <= SHORT_SUM;
      if (restartsSum || start >= end || start < first || ends[row] < end) {
        restartAt(start);
      } else if (start > pivot) {
        movePivot(start, values, toPivot);
      }
      while (end < ends[row]) {
        afterPivot = combine(afterPivot, values[end++]);
      }
      words[row] = (start < pivot ? combine(toPivot[start], afterPivot) : afterPivot) ^ flip;
    }
    boolean[] empty = counts.empty(starts, ends, count);
    if (!doubles) {
      return new LongVector(words, empty);
    }
    double[] numbers = results.doubles(count);
    for (int row = 0; row < count; row++) {
      numbers[row] =
          Double.longBitsToDouble(sums ? words[row] : DoubleVector.flipNegative(words[row]));
    }
    return new DoubleVector(numbers, empty);
  }

  private void restartAt(int start) {
    first = start;
    pivot = start;
    end = start;
    afterPivot = identity;
  }

  private void movePivot(int start, long[] values, long[] toPivot) {
    long folded = identity;
    for (int index = end - 1; index >= start; index--) {
      folded = combine(values[index], folded);
      toPivot[index] = folded;
    }
    first = start;
    pivot = end;
    afterPivot = identity;
  }

  private long combine(long left, long right) {
    return sums
        ? Double.doubleToRawLongBits(Double.longBitsToDouble(left) + Double.longBitsToDouble(right))
        : Math.min(left, right);
  }
}
