package dev.narrows.executor.scan;

import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Value;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tests whether a column's integers are in a set, on the packed form and block by block. */
record RangeShortcut(int channel, IntegerRanges ranges) implements Shortcut {
  /** The values for which a condition compares one column of integers truly, or else null. */
  static @Nullable IntegerRanges rangesOf(Expression condition) {
    BoundsTest test = BoundsTest.of(condition);
    if (test == null
        || condition.columns().iterator().next().type().physical() != PhysicalType.LONG) {
      return null;
    }
    return test.passing(RangeShortcut::atLeast, RangeShortcut::equalTo);
  }

  @Override
  public boolean apply(SliceColumns slice, RowMask mask) {
    if (!(slice.column(channel) instanceof IntegerColumn column)) {
      return false;
    }
    mask.keepNulls(column.presence(), false);
    boolean exact = true;
    for (int block = mask.firstBlock(); block < mask.endBlock(); block++) {
      long minimum = column.minimum(block);
      long maximum = column.maximum(block);
      if (ranges.isSimple(minimum, maximum)) {
        ranges.keep(column.values(), minimum, maximum, mask, block);
      } else {
        exact = false;
      }
    }
    return exact;
  }

  /** A decimal that needs more than a long lies beyond all that this shortcut tests. */
  private static IntegerRanges atLeast(Value limit) {
    if (limit instanceof Value.OfWide wide) {
      IntegerRanges all = IntegerRanges.between(Long.MIN_VALUE, Long.MAX_VALUE);
      return wide.high() < 0 ? all : all.complement();
    }
    return IntegerRanges.between(((Value.OfLong) limit).value(), Long.MAX_VALUE);
  }

  private static IntegerRanges equalTo(Value value) {
    return IntegerRanges.of(
        value instanceof Value.OfLong(long number) ? LongStream.of(number) : LongStream.empty());
  }
}
