package dev.narrows.executor.profile.report;

import java.util.Arrays;
import java.util.List;

/**
 * Gives each entry a cell. A first input stands right below its consumer, so a probe side is a
 * straight line, and other inputs take the nearest column to the right in which theirs fits.
 */
final class Grid {
  private final int[] levels;
  private final int[] columns;

  Grid(List<Entry> entries) {
    levels = new int[entries.size()];
    columns = new int[entries.size()];
    for (Entry entry : entries) {
      entry.inputs().forEach(input -> levels[input] = levels[entry.number()] + 1);
    }
    int[] firstFree = new int[entries.size()];
    // A first input has the next number, so each straight line is a run of numbers down to a leaf.
    int top = 0;
    for (Entry entry : entries) {
      if (entry.inputs().isEmpty()) {
        placeLine(top, entry.number(), firstFree);
        top = entry.number() + 1;
      }
    }
  }

  int level(int number) {
    return levels[number];
  }

  int column(int number) {
    return columns[number];
  }

  int levelCount() {
    return Arrays.stream(levels).max().orElseThrow() + 1;
  }

  int columnCount() {
    return Arrays.stream(columns).max().orElseThrow() + 1;
  }

  private void placeLine(int top, int leaf, int[] firstFree) {
    int column = Arrays.stream(firstFree, levels[top], levels[leaf] + 1).max().orElseThrow();
    Arrays.fill(columns, top, leaf + 1, column);
    // The cell above stays empty too: a box there would seem to be the line's consumer.
    Arrays.fill(firstFree, Math.max(0, levels[top] - 1), levels[leaf] + 1, column + 1);
  }
}
