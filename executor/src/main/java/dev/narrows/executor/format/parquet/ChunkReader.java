package dev.narrows.executor.format.parquet;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.format.NullColumn;
import dev.narrows.executor.format.Presence;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes ranges of rows from the chunks of one leaf, touching only the pages that hold them. */
final class ChunkReader {
  private static final int MAX_SLICE_ENTRIES = 1 << 28;

  private final ParquetColumn column;
  private final @Nullable ValueDecoder values;
  private final PageReader page;
  private final Structure structure;
  private final BitmapBuilder presenceBits;
  private final VectorBuffer rebased;

  /** Without a decoder it reads only the structure. */
  ChunkReader(ParquetColumn column, @Nullable ValueDecoder values, MemoryBudget memory) {
    this.column = column;
    this.values = values;
    page = new PageReader(column, values, memory);
    structure =
        new Structure(
            new Levels(column.nesting().repetition(), memory),
            new Levels(column.nesting().definition(), memory));
    presenceBits = new BitmapBuilder(memory);
    rebased = new VectorBuffer(memory);
  }

  /** That of the rows that were read last. */
  Structure structure() {
    return structure;
  }

  /** The leaf's value for each of its slots. It needs a decoder. */
  DecodedColumn read(ByteSource file, RowRange rows) throws IOException {
    ValueDecoder decoder = Objects.requireNonNull(values);
    decoder.startSlice();
    readEntries(file, rows);
    Presence presence = structure.presence(column.nesting(), presenceBits);
    if (presence.rowCount() == 0) {
      return new NullColumn(column.field().type(), presence);
    }
    DecodedColumn decoded = decoder.finishSlice(presence);
    StoredCalendar calendar = rows.chunks()[column.leaf()].calendar();
    return calendar == null ? decoded : calendar.rebase((IntegerColumn) decoded, rebased);
  }

  void readEntries(ByteSource file, RowRange rows) throws IOException {
    structure.repetitions().clear();
    structure.definitions().clear();
    Chunk chunk = rows.chunks()[column.leaf()];
    if (column.nesting().repetition() == 0) {
      readSingle(file, chunk, rows);
    } else {
      readRepeated(file, chunk, rows);
    }
  }

  private void readSingle(ByteSource file, Chunk chunk, RowRange rows) throws IOException {
    Chunk.Pages pages = chunk.pages(file);
    int row = rows.firstRow();
    for (int index = pages.find(row); row < rows.endRow(); index++) {
      Page header = pages.data().get(index);
      page.open(file, chunk, header);
      int count = (int) Math.min(rows.endRow(), header.endEntry()) - row;
      keep((int) (row - header.firstEntry()), count, row + count == rows.endRow());
      row += count;
    }
  }

  /** A row may span pages, so it ends only where the next one starts or the chunk ends. */
  private void readRepeated(ByteSource file, Chunk chunk, RowRange rows) throws IOException {
    List<Page> pages = chunk.pages(file).data();
    RowStarts.Mark mark = chunk.rowStarts().find(rows.firstRow());
    while (true) {
      page.open(file, chunk, pages.get(mark.page()));
      Levels repetitions = page.repetitions();
      int started = repetitions.size() - repetitions.countAtLeast(1, 0, repetitions.size());
      long rowsSoFar = (long) mark.rowsBefore() + started;
      boolean lastPage = mark.page() == pages.size() - 1;
      if ((lastPage ? rowsSoFar != chunk.rows() : rowsSoFar > chunk.rows())
          || (mark.page() == 0 && repetitions.findZero(0) != 0)) {
        throw new IOException("a column's levels do not make up the rows of its row group");
      }
      int skippedRows = rows.firstRow() - mark.rowsBefore();
      int from = skippedRows < 0 ? 0 : repetitions.findZero(skippedRows);
      int to = repetitions.findZero(rows.endRow() - mark.rowsBefore());
      boolean last = lastPage || to < repetitions.size();
      keep(from, to - from, last);
      if (last) {
        return;
      }
      mark = chunk.rowStarts().pass(mark, started);
      if (from == to) {
        // Other workers may have got further in the meantime.
        mark = chunk.rowStarts().find(rows.firstRow());
      }
    }
  }

  private void keep(int from, int count, boolean last) throws IOException {
    if (count > MAX_SLICE_ENTRIES - structure.definitions().size()) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "the lists of one slice are past the limit of 2^28 elements");
    }
    structure.repetitions().append(page.repetitions(), from, count);
    structure.definitions().append(page.definitions(), from, count);
    page.keep(from, count, last);
  }
}
