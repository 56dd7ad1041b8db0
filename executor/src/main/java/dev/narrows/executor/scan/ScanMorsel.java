package dev.narrows.executor.scan;

import dev.narrows.executor.format.IntegerColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The rows of a slice that one worker takes at a time. */
record ScanMorsel(TableSlice slice, Windows.Window rows) {
  /** So many keep all the workers of a large machine busy, and end at nearly the same time. */
  private static final int WANTED = 64;

  private static final int LEAST_ROWS = 8 * IntegerColumn.BLOCK_ROWS;

  static ScanMorsel whole(TableSlice slice) {
    return new ScanMorsel(slice, new Windows.Window(0, slice.rowCount()));
  }

  /** Only a cached slice is shared out, since each worker would decode all of any other. */
  static List<ScanMorsel> of(List<TableSlice> slices, Predicate<TableSlice> isCached) {
    long tableRows = slices.stream().mapToLong(TableSlice::rowCount).sum();
    long wantedRows = Math.max(LEAST_ROWS, tableRows / WANTED);
    List<ScanMorsel> morsels = new ArrayList<>();
    for (TableSlice slice : slices) {
      ScanMorsel whole = whole(slice);
      int parts = (int) (slice.rowCount() / wantedRows);
      if (parts < 2 || !isCached.test(slice)) {
        morsels.add(whole);
        continue;
      }
      int blocks = Math.ceilDiv(slice.rowCount(), parts * IntegerColumn.BLOCK_ROWS);
      for (Windows.Window part : whole.rows.pieces(blocks * IntegerColumn.BLOCK_ROWS)) {
        morsels.add(new ScanMorsel(slice, part));
      }
    }
    return morsels;
  }

  boolean isWhole() {
    return rows.rowCount() == slice.rowCount();
  }

  /** A profile counts each slice once, with this morsel. */
  boolean isFirst() {
    return rows.firstRow() == 0;
  }
}
