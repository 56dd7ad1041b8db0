package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnReader;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's readers of the columns of one file. A reader's buffers save it work on the next
 * slice, but are several times the size of its rows, so only as many are kept as memory allows.
 */
final class ColumnReaders implements AutoCloseable {
  private record Open(ColumnReader reader, MemoryBudget memory) {}

  private record Group(ReaderGroup readers, MemoryBudget memory) {}

  private final @Nullable Open[] readers;
  private final ScanMemory share;
  private final ScanMeter meter;
  private final MemoryBudget memory;
  private final List<ColumnRequest> requests;
  private @Nullable Group group;
  private long copiedBytes;

  /** Its channels are the requests, whose paths start at fields of the table. */
  ColumnReaders(
      List<ColumnRequest> requests, ScanMemory share, ScanMeter meter, MemoryBudget worker) {
    this.requests = requests;
    this.meter = meter;
    this.share = share;
    readers = new Open[requests.size()];
    memory = worker.child("a scan");
  }

  /** The reader is made during the read, so that its refusal of a type names the file. */
  DecodedColumn read(int channel, ColumnRequest request, TableSlice slice, Windows.Window window) {
    return meter.read(
        slice.file(),
        bytes ->
            reader(channel, request, slice)
                .read(slice.index(), window.firstRow(), window.rowCount(), bytes));
  }

  /**
   * Ends the channel's read, and gives a form of its column that lasts until {@link #dropCopies}.
   *
   * @param inBuffers whether the column still lies in the reader's buffers
   */
  DecodedColumn finish(int channel, DecodedColumn column, boolean inBuffers) {
    // A lone reader takes no more room between reads than it must have during them.
    if (readers.length == 1 || memory.reserved() - copiedBytes <= share.idleReaderBytes()) {
      return column;
    }
    DecodedColumn lasting = column;
    if (inBuffers) {
      memory.reserve(column.compactBytes());
      copiedBytes += column.compactBytes();
      lasting = column.compact();
    }
    drop(channel);
    return lasting;
  }

  void dropCopies() {
    if (copiedBytes > 0) {
      memory.release(copiedBytes);
      copiedBytes = 0;
    }
  }

  /** Makes way for another file. */
  void dropAll() {
    IntStream.range(0, readers.length).forEach(this::drop);
    if (group != null) {
      group.readers().close();
      group.memory().close();
      group = null;
    }
  }

  @Override
  public void close() {
    dropAll();
    memory.close();
  }

  private ColumnReader reader(int channel, ColumnRequest request, TableSlice slice) {
    Open open = readers[channel];
    if (open == null) {
      MemoryBudget own = memory.pagedChild("a scan");
      open = new Open(group(slice).readers().newReader(request, own), own);
      readers[channel] = open;
    }
    return open.reader();
  }

  private Group group(TableSlice slice) {
    if (group == null) {
      MemoryBudget own = memory.pagedChild("a scan");
      List<ColumnRequest> together =
          requests.stream().filter(slice::stores).map(slice::inFile).toList();
      group = new Group(slice.file().contents().newReaders(together, own), own);
    }
    return group;
  }

  private void drop(int channel) {
    Open open = readers[channel];
    if (open != null) {
      open.memory().close();
      readers[channel] = null;
    }
  }
}
