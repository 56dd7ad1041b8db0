package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Stopwatch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Counts for its scan what one worker reads and skips, whichever operator makes it read. */
final class ScanMeter {
  private final Stopwatch stopwatch;
  private final Meter meter;
  private final List<ColumnRequest> requests;
  private final BlockTally blocks;

  /** How many rows of the present slice each column has been fetched for. */
  private final long[] fetchedRows;

  /** Null while another morsel counts the slice. */
  private @Nullable TableSlice slice;

  /** The stopwatch is running for the scan, all of whose workers share the set. */
  ScanMeter(Stopwatch stopwatch, List<ColumnRequest> requests, Set<DataFile> filesUsed) {
    this.stopwatch = stopwatch;
    this.requests = requests;
    meter = stopwatch.running();
    fetchedRows = new long[requests.size()];
    blocks = new BlockTally(meter, filesUsed);
  }

  /** The stored size of one column of some rows, taking all rows of a row group to be alike. */
  static long storedBytes(TableSlice slice, ColumnRequest request, long rows) {
    return Math.round(slice.footprint(request).storedRowBytes() * rows);
  }

  BlockTally blocks() {
    return blocks;
  }

  void begin(ScanMorsel morsel) {
    slice = morsel.isFirst() ? morsel.slice() : null;
    blocks.begin(slice);
  }

  void examine(int rows) {
    blocks.noteRows();
    meter.add(Meter.Count.ROWS_READ, rows);
    meter.add(Meter.Count.ROWS_BEFORE_FILTER, rows);
  }

  DecodedColumn fetch(int channel, int rows, IntFunction<DecodedColumn> columns) {
    fetchedRows[channel] += rows;
    Meter reader = stopwatch.switchTo(meter);
    try {
      return columns.apply(channel);
    } finally {
      stopwatch.switchTo(reader);
    }
  }

  /** What has not been fetched of the slice by now is skipped. */
  void finish() {
    for (int channel = 0;
        slice != null && meter.isOn() && channel < fetchedRows.length;
        channel++) {
      long rows = slice.rowCount() - fetchedRows[channel];
      if (rows > 0) {
        meter.add(Meter.Count.BYTES_SKIPPED, storedBytes(slice, requests.get(channel), rows));
      }
    }
    Arrays.fill(fetchedRows, 0);
    blocks.finish();
  }

  <T> T read(DataFile file, DataFile.Reading<T> reading) {
    return file.read(reading, bytes -> meter.add(Meter.Count.BYTES_READ, bytes));
  }
}
