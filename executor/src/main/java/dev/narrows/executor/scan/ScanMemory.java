package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps a scan within a share of the memory limit, going by what the footers say of its columns.
 * First it does with fewer workers, and then each decodes only a part of a slice at a time.
 */
final class ScanMemory {
  /** Decoded rows, and the pages that are being decoded, take one part in this many. */
  private static final int SHARE = 8;

  private static final int SAMPLED_SLICES = 16;

  /** What a batch takes of each column, as it is gathered for filters and for the output. */
  private static final int GATHERED_BYTES = 48 << 10;

  /** A column of long strings or lists makes batches shorter, since later steps copy them. */
  private static final int BATCH_COLUMN_BYTES = 2 << 20;

  /** While a column is decoded, its rows are also in up to this many of the reader's buffers. */
  private static final int READER_COPIES = 3;

  /** What a worker needs for a slice. Columns are decoded one at a time, so only one has pages. */
  private record Need(long fixedBytes, double rowBytes, double widestRowBytes) {
    long bytes(int rows) {
      return fixedBytes + (long) (rows * rowBytes);
    }
  }

  private final List<ColumnRequest> requests;
  private final long shareBytes;
  private final AtomicInteger workers = new AtomicInteger();

  ScanMemory(List<ColumnRequest> requests, long limit) {
    this.requests = requests;
    shareBytes = limit / SHARE;
  }

  /** How many workers can each have a whole slice, and at least one. */
  int mostWorkers(List<TableSlice> slices) {
    long largest = 1;
    int stride = Math.ceilDiv(slices.size(), SAMPLED_SLICES);
    for (int index = 0; index < slices.size(); index += stride) {
      largest = Math.max(largest, need(slices.get(index)).bytes(slices.get(index).rowCount()));
    }
    return Math.clamp(shareBytes / largest, 1, Integer.MAX_VALUE);
  }

  void addWorker() {
    workers.incrementAndGet();
  }

  /** What one worker's readers may keep between reads, to spare themselves work. */
  long idleReaderBytes() {
    return workerBytes() / 2;
  }

  /** How many of the slice's rows one worker may decode at once, and put in a batch. */
  RowLimits limits(TableSlice slice) {
    Need need = need(slice);
    // Where pages alone fill the share, shorter windows would save little, and cost much time.
    long room = Math.max(workerBytes() - need.fixedBytes(), workerBytes() / 2);
    int fitting = Math.clamp((long) (room / need.rowBytes()), 1, slice.rowCount());
    return new RowLimits(
        Math.ceilDiv(slice.rowCount(), Math.ceilDiv(slice.rowCount(), fitting)),
        Math.clamp((long) (BATCH_COLUMN_BYTES / need.widestRowBytes()), 1, Batch.MAX_ROWS));
  }

  record RowLimits(int windowRows, int batchRows) {}

  /** One worker's part of the share. */
  long workerBytes() {
    return shareBytes / Math.max(1, workers.get());
  }

  private Need need(TableSlice slice) {
    long pageBytes = 0;
    double rowBytes = 0;
    double widest = 0;
    for (ColumnRequest request : requests) {
      Footprint footprint = slice.footprint(request);
      pageBytes = Math.max(pageBytes, footprint.pageBytes());
      rowBytes += footprint.rowBytes();
      widest = Math.max(widest, footprint.rowBytes());
    }
    return new Need(
        pageBytes + (long) GATHERED_BYTES * requests.size(),
        rowBytes + READER_COPIES * widest,
        widest);
  }
}
