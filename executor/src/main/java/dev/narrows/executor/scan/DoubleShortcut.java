package dev.narrows.executor.scan;

import dev.narrows.executor.format.DoubleColumn;
import dev.narrows.executor.type.Value;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Tests doubles as integers. The bits of the values that pass make up a few ranges, since the bits
 * of positive numbers ascend with them, and those of negative numbers with their magnitude.
 */
record DoubleShortcut(int channel, IntegerRanges passingBits) implements Shortcut {
  private static final IntegerRanges NOT_A_NUMBER =
      union(
          IntegerRanges.between(bits(Double.POSITIVE_INFINITY) + 1, Long.MAX_VALUE),
          IntegerRanges.between(bits(Double.NEGATIVE_INFINITY) + 1, -1));

  static Shortcut of(int channel, BoundsTest test) {
    IntegerRanges ranges =
        test.passing(limit -> atLeast(number(limit)), value -> equalTo(number(value)));
    return ranges.isSimple(Long.MIN_VALUE, Long.MAX_VALUE)
        ? new DoubleShortcut(channel, ranges)
        : Shortcut.NONE;
  }

  @Override
  public boolean apply(SliceColumns slice, RowMask mask) {
    if (!(slice.column(channel) instanceof DoubleColumn column)) {
      return false;
    }
    mask.keepNulls(column.presence(), false);
    for (int block = mask.firstBlock(); block < mask.endBlock(); block++) {
      passingBits.keep(column.bits(), Long.MIN_VALUE, Long.MAX_VALUE, mask, block);
    }
    return true;
  }

  /** NaN is above all numbers. */
  private static IntegerRanges atLeast(double limit) {
    if (Double.isNaN(limit)) {
      return NOT_A_NUMBER;
    }
    if (limit > 0) {
      return union(IntegerRanges.between(bits(limit), Long.MAX_VALUE), NOT_A_NUMBER);
    }
    IntegerRanges negative = IntegerRanges.between(bits(-0.0), bits(-Math.abs(limit)));
    return union(negative, IntegerRanges.between(0, Long.MAX_VALUE), NOT_A_NUMBER);
  }

  private static IntegerRanges equalTo(double value) {
    if (Double.isNaN(value)) {
      return NOT_A_NUMBER;
    }
    return IntegerRanges.of(
        value == 0 ? LongStream.of(bits(0.0), bits(-0.0)) : LongStream.of(bits(value)));
  }

  private static IntegerRanges union(IntegerRanges... sets) {
    return IntegerRanges.union(List.of(sets));
  }

  private static double number(Value value) {
    return ((Value.OfDouble) value).value();
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
