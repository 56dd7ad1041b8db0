package dev.narrows.executor.scan;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of one slice after another that pass all steps, in batches that are nearly full.
 */
final class SliceFilter {
  private static final Comparator<FilterStep> BY_RANK =
      Comparator.comparingDouble(FilterStep::rank);
  private static final int BATCHES_BETWEEN_SORTS = 16;
  private static final int LEAST_NARROWING = 16;

  private final SliceColumns slice;
  private final List<FilterStep> steps;
  private final List<IndexProbe> probes;
  private final int mostBatchRows;
  private final RowMask mask;
  private final SelectedBatch view;
  private final int[] candidates;
  private final int[] survivors;

  /** The steps that the slice's summaries do not decide. */
  private final List<FilterStep> open = new ArrayList<>();

  /** Those of them that still have to test the rows of this window. */
  private final List<FilterStep> undecided = new ArrayList<>();

  private Iterator<Windows.Window> windows = Collections.emptyIterator();
  private int batchRows;
  private int survivorCount;
  private int emittedCount;
  private int batchesSinceSort;

  SliceFilter(
      SliceColumns slice,
      int width,
      List<FilterStep> steps,
      List<IndexProbe> probes,
      Worker worker) {
    this.slice = slice;
    this.steps = new ArrayList<>(steps);
    this.probes = probes;
    mostBatchRows = worker.batchRows();
    batchRows = mostBatchRows;
    mask = new RowMask(worker.memory());
    view = new SelectedBatch(width, worker.memory());
    candidates = worker.memory().newInts(batchRows + Long.SIZE + Positions.SLACK);
    survivors = worker.memory().newInts(2 * batchRows + Positions.SLACK);
  }

  /** Starts on the morsel that has just been opened. */
  void start(ScanMorsel morsel) {
    survivorCount = 0;
    emittedCount = 0;
    mask.clear();
    windows = Collections.emptyIterator();
    open.clear();
    steps.sort(BY_RANK);
    for (FilterStep step : steps) {
      Verdict verdict = step.judge(slice);
      if (verdict == Verdict.NONE) {
        return;
      }
      if (verdict == Verdict.SOME) {
        open.add(step);
      }
    }
    open.forEach(FilterStep::age);
    ScanMemory.RowLimits limits = slice.limits();
    batchRows = Math.min(mostBatchRows, limits.batchRows());
    if (!morsel.isWhole() && slice.isCached()) {
      // The cache has whole columns, so only the mask is narrowed.
      slice.examine(morsel.rows());
      applyShortcuts(morsel.rows());
      return;
    }
    List<Windows.Window> pieces = new ArrayList<>();
    for (Windows.Window window :
        morsel.isWhole() ? Windows.of(slice, probes) : List.of(morsel.rows())) {
      pieces.addAll(window.pieces(limits.windowRows()));
    }
    windows = pieces.iterator();
  }

  /**
   * The next rows that pass, counted within the current window, or null at the end of the slice.
   */
  @Nullable Selection next() {
    Selection rows = nextInWindow();
    while (rows == null && windows.hasNext()) {
      Windows.Window window = windows.next();
      slice.examine(window);
      start(window);
      rows = nextInWindow();
    }
    return rows;
  }

  private void start(Windows.Window window) {
    slice.narrow(window);
    applyShortcuts(new Windows.Window(0, window.rowCount()));
    if (mask.remaining() > 0 && slice.keepsNothing()) {
      // Starting again around a few candidates spares most pages of the columns not yet read.
      Windows.Window span = mask.span();
      if (span.rowCount() <= window.rowCount() / LEAST_NARROWING) {
        start(new Windows.Window(window.firstRow() + span.firstRow(), span.rowCount()));
      }
    }
  }

  private void applyShortcuts(Windows.Window rows) {
    mask.fill(rows);
    undecided.clear();
    undecided.addAll(open);
    Iterator<FilterStep> remaining = undecided.iterator();
    while (remaining.hasNext() && mask.remaining() > 0) {
      if (remaining.next().applyShortcut(slice, mask)) {
        remaining.remove();
      }
    }
  }

  private @Nullable Selection nextInWindow() {
    survivorCount -= emittedCount;
    System.arraycopy(survivors, emittedCount, survivors, 0, survivorCount);
    emittedCount = 0;
    while (!isNearlyFull(survivorCount) && mask.remaining() > 0) {
      Selection rows = test(mask.take(batchRows, candidates));
      if (survivorCount == 0 && isNearlyFull(rows.size())) {
        return rows;
      }
      System.arraycopy(rows.positions(), 0, survivors, survivorCount, rows.size());
      survivorCount += rows.size();
    }
    emittedCount = Math.min(survivorCount, batchRows);
    return emittedCount == 0 ? null : Selection.ascending(survivors, emittedCount);
  }

  private boolean isNearlyFull(int rows) {
    return 4 * rows >= 3 * batchRows;
  }

  private Selection test(Selection rows) {
    if (undecided.isEmpty()) {
      return rows;
    }
    if (++batchesSinceSort == BATCHES_BETWEEN_SORTS) {
      batchesSinceSort = 0;
      undecided.sort(BY_RANK);
    }
    Selection passed = rows;
    Batch batch = view.of(slice, passed);
    for (int index = 0; index < undecided.size() && passed.size() > 0; index++) {
      Selection selected;
      try {
        selected = undecided.get(index).select(batch);
      } catch (QueryException failure) {
        if (!slice.hasFaults()) {
          throw failure;
        }
        return testEach(passed);
      }
      if (selected.size() < passed.size()) {
        // Ascending positions can be narrowed in place.
        passed = passed.select(selected, candidates);
        batch = view.of(slice, passed);
      }
    }
    return passed;
  }

  private Selection testEach(Selection rows) {
    int count = 0;
    for (int index = 0; index < rows.size(); index++) {
      int row = rows.positions()[index];
      if (passes(view.of(slice, Selection.range(row, 1, new int[1 + Positions.SLACK])))) {
        candidates[count++] = row;
      }
    }
    return Selection.ascending(candidates, count);
  }

  /** A value that cannot be read fails the query only if no other step removes its row. */
  private boolean passes(Batch row) {
    QueryException fault = null;
    for (FilterStep step : undecided) {
      try {
        if (step.select(row).size() == 0) {
          return false;
        }
      } catch (QueryException failure) {
        fault = Objects.requireNonNullElse(fault, failure);
      }
    }
    if (fault != null) {
      throw fault;
    }
    return true;
  }
}
