package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.IntegerColumn;

/** Skips the slices and blocks whose bounds a runtime filter rules out. */
record RuntimeShortcut(int channel, RuntimeFilter filter) implements Shortcut {
  @Override
  public Verdict judge(SliceColumns slice) {
    ColumnSummary summary = slice.summary(channel);
    return !summary.hasBounds()
            || filter.mayMatch(summary.minimum(), summary.maximum(), summary.mayHaveNulls())
        ? Verdict.SOME
        : Verdict.NONE;
  }

  @Override
  public boolean apply(SliceColumns slice, RowMask mask) {
    if (slice.column(channel) instanceof IntegerColumn column) {
      boolean hasNulls = column.presence().words() != null;
      for (int block = mask.firstBlock(); block < mask.endBlock(); block++) {
        if (!filter.mayMatch(column.minimum(block), column.maximum(block), hasNulls)) {
          mask.clearBlock(block);
        }
      }
    }
    return false;
  }
}
