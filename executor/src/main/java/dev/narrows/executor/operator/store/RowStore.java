package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.ColumnSource;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Rows in pages, fetched by address: a page's number and an offset in it. Pages need not be full,
 * so addresses have gaps. As a source, it gives its pages in order.
 */
public final class RowStore implements ColumnSource, StoredRows {
  /** An address is a non-negative int, and so is the end of the last page. */
  public static final int MAX_PAGES = Integer.MAX_VALUE >> Page.ROW_BITS;

  private final List<Type> types;
  private final List<Page> pages;
  private final StoredColumn[] columns;
  private final int rowCount;
  private final int maxBatchRows;

  /** There are at most {@link #MAX_PAGES}. */
  public RowStore(List<Type> types, List<Page> pages, MemoryBudget memory) {
    this.types = types;
    this.pages = pages;
    rowCount = pages.stream().mapToInt(Page::size).sum();
    columns = new StoredColumn[types.size()];
    long rowBytes = 1;
    for (int channel = 0; channel < columns.length; channel++) {
      columns[channel] = StoredColumn.of(types.get(channel).physical(), pages, channel, memory);
      if (columns[channel] instanceof StoredStrings strings) {
        rowBytes += strings.copiedBytesPerRow();
      }
    }
    maxBatchRows = Math.clamp(2 * PageBuilder.targetBytes(memory) / rowBytes, 1, Batch.MAX_ROWS);
  }

  /** The store to use once a {@link PageShuffler} has reordered the pages of this one. */
  public RowStore afterShuffling(MemoryBudget memory) {
    return new RowStore(types, pages, memory);
  }

  /** Says that a row may be fetched many times, as by a join. It comes before the first fetch. */
  public void expectRepeatedFetches(MemoryBudget memory) {
    // Dictionaries cannot spill, so those of all columns get no more than a page.
    long allowanceBytes = PageBuilder.targetBytes(memory);
    for (StoredColumn column : columns) {
      if (column instanceof StoredStrings strings) {
        allowanceBytes -= strings.expectRepeatedFetches(allowanceBytes);
      }
    }
  }

  public int rowCount() {
    return rowCount;
  }

  @Override
  public long size() {
    return rowCount;
  }

  @Override
  public Optional<Bounds> bounds(int channel) {
    return columns[channel] instanceof StoredIntegers integers
        ? integers.bounds()
        : Optional.empty();
  }

  @Override
  public boolean mayHaveNulls(int channel) {
    return columns[channel].mayHaveNulls();
  }

  public int width() {
    return columns.length;
  }

  public int pageCount() {
    return pages.size();
  }

  public Page page(int number) {
    return pages.get(number);
  }

  /** Every address is below this. */
  public int addressLimit() {
    return pages.isEmpty() ? 0 : Page.address(pages.size() - 1, pages.getLast().size());
  }

  public StoredColumn column(int channel) {
    return columns[channel];
  }

  /** How many rows to fetch at once, so that a batch of long strings stays bounded in bytes. */
  public int batchRows(Worker worker) {
    return Math.min(worker.batchRows(), maxBatchRows);
  }

  @Override
  public Vector gather(int channel, Selection addresses, VectorBuffer buffer) {
    return columns[channel].gather(addresses, buffer);
  }

  @Override
  public int morselCount() {
    return pages.size();
  }

  @Override
  public PageReader newReader(Worker worker) {
    return new PageReader(pages::get, width(), worker);
  }
}
