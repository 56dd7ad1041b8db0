package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Copies batches into one page, under a budget of the page's own. */
public final class PageBuilder {
  private static final long MIN_BYTES = 256 << 10;
  private static final long MAX_BYTES = 16 << 20;

  /** A worker holds a few pages that cannot spill, so each is a small part of the limit. */
  private static final int PAGES_IN_LIMIT = 96;

  private final List<Type> types;
  private final MemoryBudget store;
  private final MemoryBudget memory;
  private final ColumnBuilder[] columns;
  private final long targetBytes;
  private int size;

  public PageBuilder(List<Type> types, MemoryBudget store) {
    this.types = types;
    this.store = store;
    memory = store.part();
    columns =
        types.stream()
            .map(type -> new ColumnBuilder(type.physical(), memory))
            .toArray(ColumnBuilder[]::new);
    targetBytes = targetBytes(store);
  }

  /** The size at which a page is closed, if it has not all the rows that it can address by then. */
  public static long targetBytes(MemoryBudget memory) {
    return Math.clamp(memory.limit() / PAGES_IN_LIMIT, MIN_BYTES, MAX_BYTES);
  }

  public int size() {
    return size;
  }

  /** An empty page has room for any batch. */
  public boolean hasRoomFor(int rows) {
    return roomFor(rows) == rows;
  }

  /** How many of so many rows belong on this page. */
  int roomFor(int rows) {
    return size == 0 ? rows : Math.clamp(capacity() - size, 0, rows);
  }

  public void append(Batch batch) {
    for (int channel = 0; channel < columns.length; channel++) {
      columns[channel].append(batch.column(channel), batch.size());
    }
    size += batch.size();
  }

  public Page build() {
    return new Page(size, Arrays.stream(columns).map(ColumnBuilder::build).toArray(Vector[]::new));
  }

  /** The page for good: this builder is not used again. */
  public OwnedPage finish() {
    return new OwnedPage(build(), memory);
  }

  /** Frees the arrays: this builder is not used again. */
  public void discard() {
    memory.close();
  }

  /** A new builder, with room for as much as this one holds. */
  public PageBuilder another() {
    PageBuilder next = new PageBuilder(types, store);
    // Later rows may be a little shorter, and an array that is outgrown doubles.
    int rows = Math.min(size + Batch.MAX_ROWS, Math.max(size, capacity()) * 17 / 16);
    for (int channel = 0; channel < columns.length; channel++) {
      next.columns[channel].expect(
          Math.min(rows, Page.MAX_ROWS), columns[channel], 2 * targetBytes);
    }
    return next;
  }

  /** Starts again in the same arrays, which ends the life of the page that was built. */
  public void clear() {
    for (ColumnBuilder column : columns) {
      column.clear();
    }
    size = 0;
  }

  /** About what the rows so far take. */
  public long bytes() {
    long bytes = (long) size * columns.length * Long.BYTES;
    for (ColumnBuilder column : columns) {
      bytes += column.byteCount();
    }
    return bytes;
  }

  /** How many rows like those so far make a full page. */
  private int capacity() {
    return (int) Math.min(Page.MAX_ROWS, targetBytes * size / (1 + bytes()));
  }
}
