package dev.narrows.executor.scan;

import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.simd.PackedComparison;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.simd.Widening;

/** Compares two columns of integers that lie close enough together to be subtracted as ints. */
final class ColumnPairShortcut implements Shortcut {
  private static final int MAX_DISTANCE = 1 << 30;

  private final int leftChannel;
  private final int rightChannel;
  private final int lowestDifference;
  private final int highestDifference;
  private final boolean negated;
  private final int[] leftValues;
  private final int[] rightValues;

  ColumnPairShortcut(
      Expression.Comparison.Operator operator,
      int leftChannel,
      int rightChannel,
      MemoryBudget memory) {
    this.leftChannel = leftChannel;
    this.rightChannel = rightChannel;
    lowestDifference =
        switch (operator) {
          case LESS, LESS_OR_EQUAL -> -MAX_DISTANCE;
          case GREATER -> 1;
          default -> 0;
        };
    highestDifference =
        switch (operator) {
          case GREATER, GREATER_OR_EQUAL -> MAX_DISTANCE;
          case LESS -> -1;
          default -> 0;
        };
    negated = operator == Expression.Comparison.Operator.NOT_EQUAL;
    leftValues = memory.newInts(IntegerColumn.BLOCK_ROWS + Positions.SLACK);
    rightValues = memory.newInts(IntegerColumn.BLOCK_ROWS + Positions.SLACK);
  }

  @Override
  public boolean apply(SliceColumns slice, RowMask mask) {
    if (!(slice.column(leftChannel) instanceof IntegerColumn left
        && slice.column(rightChannel) instanceof IntegerColumn right)) {
      return false;
    }
    long origin = Math.min(left.minimum(), right.minimum());
    if (Long.compareUnsigned(Math.max(left.maximum(), right.maximum()) - origin, MAX_DISTANCE)
        > 0) {
      return false;
    }
    mask.keepNulls(left.presence(), false);
    mask.keepNulls(right.presence(), false);
    for (int block = mask.firstBlock(); block < mask.endBlock(); block++) {
      if (mask.hasCandidates(block)) {
        int from = mask.firstWord(block);
        int to = mask.endWord(block);
        int rows = (to - from) * Long.SIZE;
        Widening.toInts(left.values(), from * Long.SIZE, rows, origin, leftValues);
        Widening.toInts(right.values(), from * Long.SIZE, rows, origin, rightValues);
        PackedComparison.keepDifference(
            leftValues,
            rightValues,
            lowestDifference,
            highestDifference,
            negated,
            mask.words(),
            from,
            to);
      }
    }
    return true;
  }
}
