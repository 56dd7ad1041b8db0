package dev.narrows.executor.scan;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.RowIndex;
import dev.narrows.executor.format.ValueTest;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.ColumnSource;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One worker's view of one slice at a time. A column is fetched when it is first read. */
final class SliceColumns implements ColumnSource, AutoCloseable {
  private final ColumnCache cache;
  private final List<ColumnRequest> requests;
  private final MemoryBudget memory;
  private final @Nullable DecodedColumn[] columns;
  private final ScanMemory share;
  private final ScanMeter meter;
  private final ColumnReaders readers;
  private final List<ColumnCache.Entry> pinned = new ArrayList<>();
  private final List<VectorBuffer> nullBuffers;

  private @Nullable TableSlice slice;
  private boolean hasRead;
  private Windows.Window window = new Windows.Window(0, 0);
  private Windows.Window morselRows = window;

  /** Its channels are the requests, whose paths start at fields of the table. */
  SliceColumns(
      ColumnCache cache,
      List<ColumnRequest> requests,
      ScanMemory share,
      ScanMeter meter,
      MemoryBudget memory) {
    this.meter = meter;
    this.share = share;
    this.cache = cache;
    this.requests = requests;
    this.memory = memory;
    columns = new DecodedColumn[requests.size()];
    readers = new ColumnReaders(requests, share, meter, memory);
    nullBuffers = requests.stream().map(_ -> new VectorBuffer(memory)).toList();
    share.addWorker();
  }

  void open(ScanMorsel morsel) {
    TableSlice next = morsel.slice();
    release();
    if (slice != null && slice.file() != next.file()) {
      readers.dropAll();
    }
    slice = next;
    morselRows = morsel.rows();
    meter.begin(morsel);
    hasRead = false;
    window = new Windows.Window(0, next.rowCount());
  }

  /** From now on the columns have only these rows of the slice. */
  void narrow(Windows.Window next) {
    release();
    window = next;
  }

  /** Notes that the filter is about to test these rows. */
  void examine(Windows.Window rows) {
    meter.examine(rows.rowCount());
  }

  ScanMemory.RowLimits limits() {
    return share.limits(slice());
  }

  int rowCount() {
    return window.rowCount();
  }

  /** The part of the morsel that lies before this row of the window. */
  double fractionBefore(int row) {
    return (double) (window.firstRow() + row - morselRows.firstRow()) / morselRows.rowCount();
  }

  /** The slice's rows, as the file's indexes count them. */
  Range<Integer> rowsInIndex() {
    return Range.closedOpen(slice().firstRow(), slice().firstRow() + slice().rowCount());
  }

  RangeSet<Integer> ask(RowIndex index, ValueTest test) {
    return meter.read(slice().file(), bytes -> index.candidates(test, bytes, memory));
  }

  /** Whether decoding a whole column is of no use to later queries. */
  boolean keepsNothing() {
    return cache.isOff() || window.rowCount() < slice().rowCount();
  }

  boolean isCached() {
    return slice().isCached(requests, cache);
  }

  boolean isCached(int channel) {
    return cache.holds(slice().file(), slice().index(), slice().inFile(requests.get(channel)));
  }

  ColumnSummary summary(int channel) {
    return slice().summary(requests.get(channel));
  }

  DecodedColumn column(int channel) {
    DecodedColumn column = columns[channel];
    if (column == null) {
      column = meter.fetch(channel, rowCount(), this::fetch);
      columns[channel] = column;
    }
    return column;
  }

  @Override
  public Vector gather(int channel, Selection rows, VectorBuffer buffer) {
    DecodedColumn column = column(channel);
    try {
      return column.gather(rows, buffer);
    } catch (QueryException failure) {
      throw column.hasFaults() ? slice().file().named(failure) : failure;
    }
  }

  /** Ends the slice, all of whose rows have been judged. */
  void finish() {
    release();
    meter.finish();
  }

  /** Whether some column that has been fetched has rows that cannot be read. */
  boolean hasFaults() {
    return Arrays.stream(columns).anyMatch(column -> column != null && column.hasFaults());
  }

  /** Lets go of the columns fetched so far. */
  void release() {
    pinned.forEach(cache::unpin);
    pinned.clear();
    Arrays.fill(columns, null);
    readers.dropCopies();
  }

  @Override
  public void close() {
    release();
    meter.blocks().leave();
    readers.close();
  }

  private TableSlice slice() {
    return Objects.requireNonNull(slice);
  }

  @SuppressWarnings("ReferenceEquality") // The cache gives back the same object or a copy.
  private DecodedColumn fetch(int channel) {
    if (!slice().stores(requests.get(channel))) {
      return slice().constant(requests.get(channel), rowCount(), nullBuffers.get(channel));
    }
    DataFile file = slice().file();
    ColumnRequest request = slice().inFile(requests.get(channel));
    if (window.rowCount() < slice().rowCount()) {
      return readers.finish(channel, read(channel, request), true);
    }
    ColumnCache.Entry entry = cache.pin(file, slice().index(), request);
    pinned.add(entry);
    DecodedColumn cached = cache.get(entry);
    if (cached != null) {
      meter.blocks().noteColumnFromCache();
      return cached;
    }
    DecodedColumn decoded = read(channel, request);
    DecodedColumn offered = cache.offer(entry, decoded);
    return readers.finish(channel, offered, offered == decoded);
  }

  private DecodedColumn read(int channel, ColumnRequest request) {
    FetchedBlocks.OfFile blocks = slice().file().blocks();
    // A row group that one column is read from, and that no index ruled out, needs the others too.
    if (blocks != null && !hasRead && slice().firstRow() == 0) {
      RangeSet<Long> extents = TreeRangeSet.create();
      for (int other = 0; other < requests.size(); other++) {
        if (other != channel && slice().stores(requests.get(other)) && !isCached(other)) {
          extents.addAll(slice().extents(requests.get(other)));
        }
      }
      blocks.fetchAhead(extents, share.workerBytes() / 2);
    }
    hasRead = true;
    meter.blocks().noteColumnFromFile();
    return readers.read(channel, request, slice(), window);
  }
}
