package dev.narrows.executor.operator.sort;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a store in sorted order. All workers split the rows into ranges of the order;
 * then each range is a morsel, sorted by the worker that goes on to stream it. Nothing is merged.
 */
public final class SortedRows implements Source {
  /** Two permutations, and the bucket of each row while they are split. */
  static final int BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES) + Short.BYTES;

  /** The size aimed at for a span, whose words and addresses then fit a core's cache. */
  private static final int MAX_SPAN_ROWS = 1 << 15;

  /** Fewer rows are cut into shorter spans, down to this size, so that all workers have some. */
  private static final int MIN_SPAN_ROWS = 1 << 12;

  private static final int WANTED_SPANS = 32;

  /** A span is split only if it is this many times the size aimed at. */
  private static final int TOLERANCE = 4;

  /** Fewer rows than this stay in the last-level cache wherever they lie. */
  private static final int MIN_CLUSTERED_ROWS = 1 << 18;

  private RowStore store;
  private final List<Column> layout;
  private final List<SortKey> keys;
  private final int limit;
  private final int spanRows;
  private final MemoryBudget memory;
  private final Permutation rows;

  /** In order. Small neighbours share a morsel. */
  private final List<List<Span>> morsels = new ArrayList<>();

  public SortedRows(
      RowStore store, List<Column> layout, List<SortKey> keys, long limit, MemoryBudget memory) {
    this.store = store;
    this.layout = layout;
    this.keys = keys;
    this.limit = (int) Math.min(limit, store.rowCount());
    this.memory = memory;
    rows = Permutation.of(store, memory);
    spanRows = Math.clamp(store.rowCount() / WANTED_SPANS, MIN_SPAN_ROWS, MAX_SPAN_ROWS);
  }

  /** What must run before this is read. */
  public List<Stage> split() {
    Span all = new Span(0, store.rowCount(), 0, 0, false);
    if (all.size() <= TOLERANCE * spanRows) {
      addToMorsels(all);
      return List.of();
    }
    MemoryBudget scratch = memory.child("a sort");
    Permutation spare = Permutation.allocate(all.size(), scratch);
    return List.of(
        split(all, keyWords(scratch), spare),
        Stage.run(scratch::close),
        new Stage.Deferred(this::cluster));
  }

  @Override
  public int morselCount() {
    return morsels.size();
  }

  @Override
  public Reader newReader(Worker worker) {
    SpanSorter sorter = new SpanSorter(keyWords(worker.memory()), rows, worker.memory());
    SelectedBatch view = new SelectedBatch(store.width(), worker.memory());
    int[] addresses = worker.memory().newInts(store.batchRows(worker));
    return new Reader() {
      private int next;
      private int end;

      @Override
      public void open(int morsel) {
        List<Span> spans = morsels.get(morsel);
        spans.forEach(span -> sorter.sort(span, limit));
        next = spans.getFirst().from();
        end = Math.min(spans.getLast().to(), limit);
      }

      @Override
      public @Nullable Batch next() {
        int size = Math.min(addresses.length, end - next);
        System.arraycopy(rows.addresses(), next, addresses, 0, size);
        next += size;
        return size == 0 ? null : view.of(store, Selection.unordered(addresses, size));
      }
    };
  }

  /** Makes all the rows one morsel, for a caller that sorts them alone. */
  SortedRows unsplit() {
    addToMorsels(new Span(0, store.rowCount(), 0, 0, false));
    return this;
  }

  private List<KeyWords> keyWords(MemoryBudget budget) {
    return KeyWords.of(keys, layout, store, budget);
  }

  private Stage split(Span span, List<KeyWords> parts, Permutation spare) {
    return new Stage.Deferred(
        () -> {
          if (span.from() >= limit) {
            return List.of();
          }
          if (span.part() == parts.size()) {
            addTies(span);
            return List.of();
          }
          if (span.size() <= TOLERANCE * spanRows) {
            addToMorsels(span);
            return List.of();
          }
          SpanSplitter splitter = new SpanSplitter(span, rows, spare, this::keyWords, memory);
          List<Stage> stages = new ArrayList<>(splitter.stages(spanRows));
          stages.add(
              new Stage.Deferred(
                  () ->
                      splitter.spans(parts).stream()
                          .map(smaller -> split(smaller, parts, spare))
                          .toList()));
          return stages;
        });
  }

  private List<Stage> cluster() {
    if (limit < Math.max(MIN_CLUSTERED_ROWS, store.rowCount() / 4)) {
      return List.of();
    }
    MemoryBudget scratch = memory.child("a sort");
    List<Stage> stages = new ArrayList<>(new RowClustering(store, rows, scratch).stages());
    stages.add(Stage.run(() -> store = store.afterShuffling(memory)));
    stages.add(Stage.run(scratch::close));
    return stages;
  }

  /** Rows that tie on all keys are in order, and may be cut anywhere. */
  private void addTies(Span span) {
    for (int from = span.from(); from < span.to(); from += spanRows) {
      addToMorsels(
          new Span(from, from + Math.min(spanRows, span.to() - from), span.part(), 0, false));
    }
  }

  private void addToMorsels(Span span) {
    if (span.from() >= limit) {
      return;
    }
    if (morsels.isEmpty() || span.to() - morsels.getLast().getFirst().from() > spanRows) {
      morsels.add(new ArrayList<>());
    }
    morsels.getLast().add(span);
  }
}
