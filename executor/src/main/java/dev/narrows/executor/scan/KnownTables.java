package dev.narrows.executor.scan;

import dev.narrows.executor.listing.Listing;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Table;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers tables while their files stay the same. The least recently used are forgotten when all
 * together outgrow their share of memory, or when a query needs the room.
 *
 * <p>Its lock is never held while reading or reserving.
 */
final class KnownTables implements MemoryBudget.Reclaimer {
  private static final int SHARE_OF_MEMORY = 4;
  private static final Duration IDLE_LIMIT = Duration.ofHours(1);

  private record Use(FileTable table, long nanoTime) {}

  private final ColumnCache cache;
  private final MemoryBudget memory;
  private final SharedFiles sharedFiles;
  private final Consumer<Table> onForgotten;

  /** The least recently used come first. */
  private final LinkedHashMap<TableKey, Use> tables = new LinkedHashMap<>();

  KnownTables(ColumnCache cache, MemoryBudget root, Consumer<Table> onForgotten) {
    this.cache = cache;
    this.memory = root.child("the footers and samples of tables");
    this.sharedFiles = new SharedFiles(cache, new FetchedBlocks(root), memory);
    this.onForgotten = onForgotten;
    root.addReclaimer(this);
  }

  /** The table that these files make up. Only the footers that are not known yet are read. */
  FileTable tableOf(TableKey key, Listing found) {
    FileTable table = get(key);
    if (table == null || !table.consistsOf(found)) {
      table = build(key, found);
    }
    return keep(key, table);
  }

  synchronized void forgetIf(Predicate<TableKey> unwanted) {
    tables.keySet().stream().filter(unwanted).toList().forEach(this::forget);
  }

  long usedBytes() {
    return memory.reserved();
  }

  @Override
  public synchronized boolean reclaim(long bytes) {
    // Footers are dear to read again, so none goes for a request that must fail anyway.
    if (tables.isEmpty() || bytes > memory.available() + memory.reserved()) {
      return false;
    }
    forget(tables.firstEntry().getKey());
    return true;
  }

  private synchronized @Nullable FileTable get(TableKey key) {
    Use use = tables.get(key);
    return use == null ? null : use.table();
  }

  private FileTable build(TableKey key, Listing found) {
    List<TableFile> files = sharedFiles.acquire(found.files(), key.sparkRules());
    MemoryBudget own = memory.child("the footers and samples of " + key.tableName());
    try {
      return new FileTable(key, files, found.logged(), cache, own);
    } catch (RuntimeException | Error failure) {
      own.close();
      sharedFiles.release(files);
      throw failure;
    }
  }

  private synchronized FileTable keep(TableKey key, FileTable table) {
    if (table.isRetired()) {
      // It was forgotten a moment ago, but still serves this query.
      return table;
    }
    long now = System.nanoTime();
    Use previous = tables.putLast(key, new Use(table, now));
    if (previous != null && previous.table() != table) {
      retire(previous.table());
    }
    while (tables.size() > 1 && memory.reserved() > memory.limit() / SHARE_OF_MEMORY) {
      forget(tables.firstEntry().getKey());
    }
    tables.entrySet().stream()
        .takeWhile(entry -> now - entry.getValue().nanoTime() > IDLE_LIMIT.toNanos())
        .map(Map.Entry::getKey)
        .filter(idle -> !(idle instanceof TableKey.Name))
        .toList()
        .forEach(this::forget);
    return table;
  }

  private void forget(TableKey key) {
    retire(Objects.requireNonNull(tables.remove(key)).table());
  }

  private void retire(FileTable table) {
    table.retire();
    sharedFiles.release(table.files());
    onForgotten.accept(table);
  }
}
