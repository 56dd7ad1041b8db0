package dev.narrows.executor.scan;

import com.google.common.collect.Sets;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a scan. Its batches have the scan's output columns as channels. */
public final class TableScan implements Source {
  private final Relation.Scan scan;
  private final List<ColumnFilter> runtimeFilters;
  private final FileTable table;

  /** The output columns, and then those that only filters read. */
  private final List<Column> layout;

  private final List<ColumnRequest> requests;
  private final ScanMemory share;

  /** The slices of the partitions that the filters leave, and what remains to be tested in them. */
  private final List<TableSlice> slices;

  private final Expression remainingFilter;
  private final List<ScanMorsel> morsels;

  /** Those of the files that are not local, which are kept while any reader is open. */
  private final List<FetchedBlocks.OfFile> fetched;

  private final int partitionsKept;
  private final Set<DataFile> filesUsed = ConcurrentHashMap.newKeySet();
  private int openReaders;

  /** The scan's table comes from a {@link FileCatalog}. */
  public TableScan(Relation.Scan scan, List<ColumnFilter> runtimeFilters) {
    this.scan = scan;
    this.runtimeFilters = List.copyOf(runtimeFilters);
    table = (FileTable) scan.table();
    layout = new ArrayList<>(scan.output());
    scan.fields().keySet().stream()
        .filter(column -> !scan.output().contains(column))
        .forEach(layout::add);
    requests =
        layout.stream()
            .map(
                column ->
                    new ColumnRequest(
                        Objects.requireNonNull(scan.fields().get(column)), column.type()))
            .toList();
    PartitionPruning.Outcome pruned = table.prune(scan, runtimeFilters);
    slices = table.slicesToRead(pruned.partitions(), requests);
    partitionsKept = pruned.partitions().cardinality();
    remainingFilter = pruned.filter();
    fetched =
        slices.stream()
            .map(slice -> slice.file().blocks())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    share = new ScanMemory(requests, table.cache().memoryLimit());
    morsels = ScanMorsel.of(slices, slice -> slice.isCached(requests, table.cache()));
  }

  /** Counts what no reader sees: the table as a whole, and the partitions that are ruled out. */
  public void countTable(Meter meter) {
    meter.add(Meter.Count.FILES, table.files().size());
    meter.add(Meter.Count.BLOCKS, table.slices().size());
    meter.add(Meter.Count.BLOCKS_SKIPPED, table.slices().size() - slices.size());
    if (!table.partitions().fields().isEmpty()) {
      meter.add(Meter.Count.PARTITIONS, table.partitions().count());
      meter.add(Meter.Count.PARTITIONS_SKIPPED, table.partitions().count() - partitionsKept);
    }
    if (meter.isOn() && slices.size() < table.slices().size()) {
      Set<TableSlice> kept = Sets.newIdentityHashSet();
      kept.addAll(slices);
      for (TableSlice slice : table.slices()) {
        if (!kept.contains(slice)) {
          requests.forEach(
              request ->
                  meter.add(
                      Meter.Count.BYTES_SKIPPED,
                      ScanMeter.storedBytes(slice, request, slice.rowCount())));
        }
      }
    }
  }

  @Override
  public int morselCount() {
    return morsels.size();
  }

  @Override
  public int mostWorkers() {
    return Math.min(morsels.size(), share.mostWorkers(slices));
  }

  @Override
  public Reader newReader(Worker worker) {
    Reader reader = new SliceReader(worker);
    addReader();
    return reader;
  }

  private synchronized void addReader() {
    if (openReaders++ == 0) {
      fetched.forEach(FetchedBlocks.OfFile::beginScan);
    }
  }

  private synchronized void removeReader() {
    if (--openReaders == 0) {
      fetched.forEach(FetchedBlocks.OfFile::endScan);
    }
  }

  private final class SliceReader implements Reader {
    private final SliceColumns columns;
    private final SliceFilter filter;
    private final SelectedBatch output;
    private double fractionBehind;

    SliceReader(Worker worker) {
      FilterPlanner planner = new FilterPlanner(layout, worker.memory());
      List<FilterStep> steps = planner.plan(remainingFilter, runtimeFilters);
      columns =
          new SliceColumns(
              table.cache(),
              requests,
              share,
              new ScanMeter(worker.stopwatch(), requests, filesUsed),
              worker.memory());
      filter =
          new SliceFilter(columns, layout.size(), steps, planner.probes(scan.filter()), worker);
      output = new SelectedBatch(scan.output().size(), worker.memory());
    }

    @Override
    public void open(int morsel) {
      columns.open(morsels.get(morsel));
      filter.start(morsels.get(morsel));
    }

    @Override
    public @Nullable Batch next() {
      Selection rows = filter.next();
      if (rows == null) {
        columns.finish();
        return null;
      }
      fractionBehind = columns.fractionBefore(rows.positions()[0]);
      return output.of(columns, rows);
    }

    @Override
    public double fractionBehind() {
      return fractionBehind;
    }

    @Override
    public void close() {
      columns.close();
      removeReader();
    }
  }
}
