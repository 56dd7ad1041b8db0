package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps decoded columns between queries, in their narrowest form.
 *
 * <p>While there is room, everything is admitted. After that a column takes the place only of ones
 * that have gone unused since it was last asked for. So a scan larger than the cache keeps hitting
 * the part that fits, one that is not repeated evicts nothing, and a new workload takes over on its
 * second run.
 *
 * <p>The cache's lock is taken before the budget's, and never held while decoding or copying.
 */
public final class ColumnCache implements MemoryBudget.Reclaimer, AutoCloseable {
  /** The objects around a column's arrays, so that tiny row groups are not free. */
  private static final int OVERHEAD_BYTES = 256;

  /** What the cache knows of one column of one slice, whether it holds that or not. */
  static final class Entry {
    private final DataFile file;
    private @Nullable DecodedColumn column;
    private long bytes;
    private int pins;
    private long lastUse;
    private long previousUse;

    private Entry(DataFile file) {
      this.file = file;
    }
  }

  private record Key(DataFile file, int slice, ColumnRequest request) {}

  private final MemoryBudget root;
  private final MemoryBudget memory;
  private final long capacity;
  private final Turnover turnover;
  private final Map<Key, Entry> entries = new HashMap<>();

  /** The entries that hold a column, the least recently used first. */
  private final LinkedHashSet<Entry> resident = new LinkedHashSet<>();

  private long usedBytes;
  private final AtomicLong pinnedBytes = new AtomicLong();
  private long clock;
  private boolean closed;

  /** A capacity of zero turns the cache off. The cache registers itself as a reclaimer. */
  public ColumnCache(MemoryBudget root, long capacityBytes) {
    this.root = root;
    this.memory = root.child("the column cache");
    this.capacity = capacityBytes;
    this.turnover = new Turnover(capacityBytes);
    root.addReclaimer(this);
  }

  public synchronized long usedBytes() {
    return usedBytes;
  }

  /** What cannot yield, because scans are reading it. */
  public long pinnedBytes() {
    return pinnedBytes.get();
  }

  @Override
  public synchronized boolean reclaim(long bytes) {
    List<Entry> victims = victims(bytes, Long.MAX_VALUE);
    victims.forEach(this::evict);
    return !victims.isEmpty();
  }

  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(resident).forEach(this::evict);
    entries.clear();
    memory.close();
  }

  /** A budget for reading that belongs to no query. */
  MemoryBudget newBudget(String name) {
    return root.child(name);
  }

  long memoryLimit() {
    return root.limit();
  }

  boolean isOff() {
    return capacity == 0;
  }

  /** Asking is no use of the column, and it may be evicted at any time. */
  synchronized boolean holds(DataFile file, int slice, ColumnRequest request) {
    Entry entry = entries.get(new Key(file, slice, request));
    return entry != null && entry.column != null;
  }

  /** Notes a use, and keeps the entry's column from eviction until it is unpinned. */
  synchronized Entry pin(DataFile file, int slice, ColumnRequest request) {
    Entry entry =
        admits(file)
            ? entries.computeIfAbsent(new Key(file, slice, request), _ -> new Entry(file))
            : new Entry(file);
    if (entry.pins++ == 0) {
      pinnedBytes.addAndGet(entry.bytes);
    }
    entry.previousUse = entry.lastUse;
    entry.lastUse = ++clock;
    if (entry.column != null) {
      resident.addLast(entry);
    }
    return entry;
  }

  synchronized void unpin(Entry entry) {
    if (--entry.pins > 0) {
      return;
    }
    pinnedBytes.addAndGet(-entry.bytes);
    if (entry.column != null && entry.file.isStale()) {
      evict(entry);
    }
  }

  synchronized @Nullable DecodedColumn get(Entry entry) {
    return entry.column;
  }

  /** Keeps a copy of a pinned entry's column if it is admitted, and returns the form to use. */
  DecodedColumn offer(Entry entry, DecodedColumn decoded) {
    if (!admit(entry, decoded.compactBytes() + OVERHEAD_BYTES)) {
      return decoded;
    }
    DecodedColumn compact = decoded.compact();
    synchronized (this) {
      if (!closed) {
        entry.column = compact;
        resident.addLast(entry);
      }
    }
    return compact;
  }

  /** Forgets the files that have changed. Columns in use go when they are unpinned. */
  synchronized void dropStale() {
    entries.values().removeIf(entry -> entry.file.isStale());
    resident.stream()
        .filter(entry -> entry.pins == 0 && entry.file.isStale())
        .toList()
        .forEach(this::evict);
  }

  private boolean admits(DataFile file) {
    return capacity > 0 && !closed && !file.isStale();
  }

  private synchronized boolean admit(Entry entry, long bytes) {
    // An entry with bytes has been admitted for another query that decoded it at the same time.
    if (!admits(entry.file) || entry.bytes > 0 || !turnover.allows(bytes)) {
      return false;
    }
    long shortfall = bytes - Math.min(capacity - usedBytes, memory.available());
    List<Entry> victims = victims(shortfall, entry.previousUse);
    if (victims.stream().mapToLong(victim -> victim.bytes).sum() < shortfall) {
      return false;
    }
    victims.forEach(this::evict);
    if (!memory.tryReserve(bytes)) {
      return false;
    }
    turnover.spend(bytes);
    entry.bytes = bytes;
    usedBytes += bytes;
    pinnedBytes.addAndGet(bytes);
    return true;
  }

  /**
   * The least recently used entries that free up to this many bytes, of those unused since a time.
   */
  private List<Entry> victims(long bytes, long unusedSince) {
    List<Entry> victims = new ArrayList<>();
    long freed = 0;
    for (Entry entry : resident) {
      if (freed >= bytes || entry.lastUse >= unusedSince) {
        break;
      }
      if (entry.pins == 0) {
        victims.add(entry);
        freed += entry.bytes;
      }
    }
    return victims;
  }

  private void evict(Entry entry) {
    resident.remove(entry);
    memory.release(entry.bytes);
    usedBytes -= entry.bytes;
    entry.bytes = 0;
    entry.column = null;
  }
}
