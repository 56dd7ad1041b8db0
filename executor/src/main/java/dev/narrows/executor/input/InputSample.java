package dev.narrows.executor.input;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.NumberedPages;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.scan.ColumnProfile;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Random rows from a few pages of an input. A column is sampled when it is first asked for. */
public final class InputSample {
  private static final int MOST_PAGES = 16;

  /** Fewer rows are taken where they are long, since a sample cannot spill. */
  private static final long MOST_BYTES = 2 << 20;

  private final List<Field> fields;
  private final NumberedPages rows;
  private final long tableRows;
  private final List<Bounds> bounds;
  private final MemoryBudget memory;

  /** The sampled rows of each page that has any. */
  private final Map<Integer, int[]> picks = new LinkedHashMap<>();

  private final int size;
  private final Map<ColumnRequest, FlatVector> sampled = new ConcurrentHashMap<>();
  private final Map<ColumnRequest, ColumnStatistics> statistics = new ConcurrentHashMap<>();

  /** The pages may be only some of the table's, whose rows and bytes are given. */
  public InputSample(
      List<Field> fields,
      NumberedPages rows,
      long tableRows,
      List<Bounds> bounds,
      long bytes,
      MemoryBudget memory) {
    this.fields = fields;
    this.rows = rows;
    this.bounds = bounds;
    this.memory = memory;
    this.tableRows = tableRows;
    long wanted = Math.clamp(MOST_BYTES * tableRows / Math.max(1, bytes), 1, Batch.MAX_ROWS);
    pickRows(wanted);
    size = picks.values().stream().mapToInt(picked -> picked.length).sum();
  }

  long tableRows() {
    return tableRows;
  }

  List<Batch> batches(List<ColumnRequest> requests) {
    return size == 0
        ? List.of()
        : List.of(
            new VectorBatch(size, requests.stream().map(this::column).toArray(Vector[]::new)));
  }

  ColumnStatistics statistics(ColumnRequest request) {
    return statistics.computeIfAbsent(
        request,
        _ ->
            ColumnProfile.ofSample(
                column(request), size, tableRows, bounds.get(request.path().field())));
  }

  /** One row from each of equal stretches of the pages, so that none is picked twice. */
  private void pickRows(long wanted) {
    int pageCount = Math.min(rows.pageCount(), MOST_PAGES);
    int[] pages =
        IntStream.range(0, pageCount)
            .map(index -> (int) ((index + 0.5) * rows.pageCount() / pageCount))
            .toArray();
    long total = Arrays.stream(pages).mapToLong(rows::pageSize).sum();
    SplittableRandom random = new SplittableRandom(total);
    for (int page : pages) {
      int pageSize = rows.pageSize(page);
      int count = (int) Math.min(pageSize, wanted * pageSize / total);
      if (count > 0) {
        picks.put(
            page,
            IntStream.range(0, count)
                .map(
                    index ->
                        random.nextInt(index * pageSize / count, (index + 1) * pageSize / count))
                .toArray());
      }
    }
  }

  private FlatVector column(ColumnRequest request) {
    return sampled.computeIfAbsent(request, this::read);
  }

  private FlatVector read(ColumnRequest request) {
    VectorBuilder values = new VectorBuilder(request.type(), memory);
    try (MemoryBudget scratch = memory.child("sampling a table")) {
      IntFunction<Page> pages = rows.newLoader(scratch);
      SelectedBatch picked = new SelectedBatch(fields.size(), scratch);
      InputColumns columns = new InputColumns(fields, List.of(request), scratch);
      picks.forEach(
          (number, positions) -> {
            Page page = pages.apply(number);
            Batch stored =
                picked.of(
                    new VectorBatch(page.size(), page.columns()),
                    Selection.unordered(positions, positions.length));
            values.append(columns.of(stored).column(0), positions.length);
          });
    }
    return values.build();
  }
}
