package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.NullColumn;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.profile.Stopwatch;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Random rows, in file order, from a few slices that are spread evenly over a table. */
final class TableSample {
  private static final int ROWS = 4096;

  // A slice is decoded whole, which takes about a millisecond for numbers and ten for long strings.
  private static final int SLICES = 16;

  // Tiny slices take more to fill the sample, but each may be a file to open.
  private static final int MOST_SLICES = 64;

  /** Some rows of a slice, which may be more than a batch holds. */
  private record Pick(TableSlice slice, int[] rows) {
    int[] rowsIn(Windows.Window window) {
      return Arrays.stream(rows)
          .map(row -> row - window.firstRow())
          .filter(row -> row >= 0 && row < window.rowCount())
          .toArray();
    }
  }

  /** One column of the sampled rows, and what the whole of their slices tells. */
  record Sampled(FlatVector values, int size, double distinctCount, double nullFraction) {}

  private final ColumnCache cache;
  private final long rowCount;
  private final List<Pick> picks;
  private final int size;
  private final List<Selection> batchRows = new ArrayList<>();
  private final Map<ColumnRequest, Sampled> sampled = new ConcurrentHashMap<>();
  private final Map<ColumnRequest, List<Vector>> batched = new ConcurrentHashMap<>();

  private final MemoryBudget kept;

  /** What is sampled stays reserved until the budget is closed. */
  TableSample(List<TableSlice> slices, long rowCount, ColumnCache cache, MemoryBudget kept) {
    this.kept = kept;
    this.cache = cache;
    this.rowCount = rowCount;
    picks = pickRows(pickSlices(slices));
    size = picks.stream().mapToInt(pick -> pick.rows().length).sum();
    for (int first = 0; first < size; first += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, size - first);
      batchRows.add(Selection.range(first, count, new int[count]));
    }
  }

  /** The sampled rows, with a channel for each request. */
  List<Batch> batches(List<ColumnRequest> requests) {
    List<Batch> batches = new ArrayList<>();
    for (Selection rows : batchRows) {
      Vector[] columns =
          requests.stream()
              .map(request -> inBatches(request).get(batches.size()))
              .toArray(Vector[]::new);
      batches.add(new VectorBatch(rows.size(), columns));
    }
    return batches;
  }

  Sampled column(ColumnRequest request) {
    return sampled.computeIfAbsent(request, this::read);
  }

  private List<Vector> inBatches(ColumnRequest request) {
    return batched.computeIfAbsent(
        request,
        _ ->
            batchRows.stream()
                .<Vector>map(rows -> column(request).values().gather(rows, new VectorBuffer(kept)))
                .toList());
  }

  private static List<TableSlice> pickSlices(List<TableSlice> all) {
    List<TableSlice> slices =
        all.stream().filter(slice -> slice.file().contents().isSampled(slice.index())).toList();
    long rowCount = slices.stream().mapToLong(TableSlice::rowCount).sum();
    long needed = Math.ceilDiv((long) ROWS * slices.size(), Math.max(1, rowCount));
    int count = Math.min(slices.size(), Math.clamp(needed, SLICES, MOST_SLICES));
    return IntStream.range(0, count)
        .mapToObj(index -> slices.get((int) ((index + 0.5) * slices.size() / count)))
        .toList();
  }

  /** One row from each of equal stretches of the slices, so that none is picked twice. */
  private static List<Pick> pickRows(List<TableSlice> slices) {
    long total = slices.stream().mapToLong(TableSlice::rowCount).sum();
    long count = Math.min(total, ROWS);
    SplittableRandom random = new SplittableRandom(total);
    long[] rows =
        LongStream.range(0, count)
            .map(index -> random.nextLong(index * total / count, (index + 1) * total / count))
            .toArray();
    List<Pick> picks = new ArrayList<>();
    long start = 0;
    int next = 0;
    for (TableSlice slice : slices) {
      IntStream.Builder own = IntStream.builder();
      while (next < rows.length && rows[next] < start + slice.rowCount()) {
        own.add((int) (rows[next++] - start));
      }
      picks.add(new Pick(slice, own.build().toArray()));
      start += slice.rowCount();
    }
    return picks;
  }

  private Sampled read(ColumnRequest request) {
    VectorBuilder values = new VectorBuilder(request.type(), kept);
    DistinctSketch sketch = new DistinctSketch();
    long rows = 0;
    long present = 0;
    try (MemoryBudget memory = cache.newBudget("sampling a table");
        SliceColumns columns =
            new SliceColumns(
                cache,
                List.of(request),
                new ScanMemory(List.of(request), memory.limit()),
                new ScanMeter(new Stopwatch(), List.of(request), Set.of()),
                memory)) {
      VectorBuffer buffer = new VectorBuffer(memory);
      VectorBuffer nulls = new VectorBuffer(memory);
      for (Pick pick : picks) {
        columns.open(ScanMorsel.whole(pick.slice()));
        for (Windows.Window window : windowsOf(pick, columns)) {
          columns.narrow(window);
          DecodedColumn column = columnOrNulls(columns, request.type(), nulls);
          int[] picked = pick.rowsIn(window);
          values.append(
              column.gather(Selection.unordered(picked, picked.length), buffer), picked.length);
          sketch.add(column, buffer);
          rows += column.presence().rowCount();
          present += column.presence().valueCount();
        }
      }
    }
    double nullFraction = rows == 0 ? 0 : 1 - (double) present / rows;
    return new Sampled(values.build(), size, sketch.estimate(rowCount), nullFraction);
  }

  private static List<Windows.Window> windowsOf(Pick pick, SliceColumns columns) {
    return new Windows.Window(0, pick.slice().rowCount()).pieces(columns.limits().windowRows());
  }

  /** A fault in a file is for the scan to report, which may never read that file. */
  private DecodedColumn columnOrNulls(SliceColumns columns, Type type, VectorBuffer buffer) {
    try {
      DecodedColumn column = columns.column(0);
      if (!column.hasFaults()) {
        return column;
      }
    } catch (QueryException failure) {
      if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
        throw failure;
      }
    }
    return NullColumn.of(type, columns.rowCount(), buffer);
  }
}
