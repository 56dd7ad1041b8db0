package dev.narrows.executor.scan;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.List;

/** The stretches of a slice that the file's indexes leave to be read, in order. */
final class Windows {
  /** A shorter gap saves less than another window costs. */
  private static final int SHORTEST_GAP = 1024;

  /** Some consecutive rows of a slice. */
  record Window(int firstRow, int rowCount) {
    List<Window> pieces(int mostRows) {
      List<Window> pieces = new ArrayList<>();
      for (int start = 0; start < rowCount; start += mostRows) {
        pieces.add(new Window(firstRow + start, Math.min(mostRows, rowCount - start)));
      }
      return pieces;
    }
  }

  private Windows() {}

  /** The whole slice, unless most of it is ruled out: only whole columns are cached. */
  static List<Window> of(SliceColumns slice, List<IndexProbe> probes) {
    Range<Integer> whole = slice.rowsInIndex();
    // Most slices are left whole, or ruled out whole, and need no set of ranges.
    RangeSet<Integer> rows = null;
    for (IndexProbe probe : probes) {
      RangeSet<Integer> candidates = probe.candidates(slice);
      if (candidates == null || candidates.encloses(whole)) {
        continue;
      }
      if (!candidates.intersects(whole)) {
        return List.of();
      }
      rows = rows == null ? TreeRangeSet.create(List.of(whole)) : rows;
      rows.removeAll(candidates.complement());
      if (rows.isEmpty()) {
        return List.of();
      }
    }
    return rows == null ? List.of(new Window(0, slice.rowCount())) : windowsOver(rows, slice);
  }

  private static List<Window> windowsOver(RangeSet<Integer> rows, SliceColumns slice) {
    Range<Integer> whole = slice.rowsInIndex();
    List<Window> windows = new ArrayList<>();
    int previousEnd = 0;
    for (Range<Integer> range : rows.asRanges()) {
      int start = range.lowerEndpoint() - whole.lowerEndpoint();
      if (!windows.isEmpty() && start - previousEnd < SHORTEST_GAP) {
        start = windows.removeLast().firstRow();
      }
      previousEnd = range.upperEndpoint() - whole.lowerEndpoint();
      windows.add(new Window(start, previousEnd - start));
    }
    int kept = windows.stream().mapToInt(Window::rowCount).sum();
    return 2 * kept > slice.rowCount() ? List.of(new Window(0, slice.rowCount())) : windows;
  }
}
