package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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
 * <p>Reading a column takes only its entry's lock, so workers don't wait for each other. The
 * cache's own lock is taken before an entry's and before the budget's, and never held while
 * decoding or copying.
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

    /** Its last use when it took its place among the resident entries. */
    private long queuedUse;

    private Entry(DataFile file) {
      this.file = file;
    }

    private synchronized long lastUse() {
      return lastUse;
    }

    private synchronized boolean isPinned() {
      return pins > 0;
    }
  }

  private record Key(DataFile file, int slice, ColumnRequest request) {}

  private final MemoryBudget root;
  private final MemoryBudget memory;
  private final long capacity;
  private final Turnover turnover;
  private final Map<Key, Entry> entries = new ConcurrentHashMap<>();

  /**
   * The entries that hold a column, by their last use. One that is used again moves only when
   * victims are sought.
   */
  private final NavigableMap<Long, Entry> resident = new TreeMap<>();

  private long usedBytes;
  private final AtomicLong pinnedBytes = new AtomicLong();
  private final AtomicLong clock = new AtomicLong();
  private volatile boolean closed;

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
    victims.forEach(this::evictUnlessPinned);
    return !victims.isEmpty();
  }

  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(resident.values()).forEach(this::evict);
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
  boolean holds(DataFile file, int slice, ColumnRequest request) {
    Entry entry = entries.get(new Key(file, slice, request));
    return entry != null && get(entry) != null;
  }

  /** Notes a use, and keeps the entry's column from eviction until it is unpinned. */
  Entry pin(DataFile file, int slice, ColumnRequest request) {
    Entry entry =
        admits(file)
            ? entries.computeIfAbsent(new Key(file, slice, request), _ -> new Entry(file))
            : new Entry(file);
    synchronized (entry) {
      if (entry.pins++ == 0) {
        pinnedBytes.addAndGet(entry.bytes);
      }
      entry.previousUse = entry.lastUse;
      entry.lastUse = clock.incrementAndGet();
    }
    return entry;
  }

  void unpin(Entry entry) {
    synchronized (entry) {
      if (--entry.pins > 0) {
        return;
      }
      pinnedBytes.addAndGet(-entry.bytes);
    }
    if (entry.file.isStale()) {
      evictUnlessPinned(entry);
    }
  }

  @Nullable DecodedColumn get(Entry entry) {
    synchronized (entry) {
      return entry.column;
    }
  }

  /** Keeps a copy of a pinned entry's column if it is admitted, and returns the form to use. */
  DecodedColumn offer(Entry entry, DecodedColumn decoded) {
    if (!admit(entry, decoded.compactBytes() + OVERHEAD_BYTES)) {
      return decoded;
    }
    DecodedColumn compact = decoded.compact();
    synchronized (this) {
      if (!closed) {
        synchronized (entry) {
          entry.column = compact;
        }
        enqueue(entry);
      }
    }
    return compact;
  }

  /** Forgets the files that have changed. Columns in use go when they are unpinned. */
  synchronized void dropStale() {
    entries.values().removeIf(entry -> entry.file.isStale());
    resident.values().stream()
        .filter(entry -> entry.file.isStale())
        .toList()
        .forEach(this::evictUnlessPinned);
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
    long unusedSince;
    synchronized (entry) {
      unusedSince = entry.previousUse;
    }
    List<Entry> victims = victims(shortfall, unusedSince);
    if (victims.stream().mapToLong(victim -> victim.bytes).sum() < shortfall) {
      return false;
    }
    victims.forEach(this::evictUnlessPinned);
    if (bytes > capacity - usedBytes || !memory.tryReserve(bytes)) {
      return false;
    }
    turnover.spend(bytes);
    synchronized (entry) {
      entry.bytes = bytes;
    }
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
    Map.Entry<Long, Entry> place = resident.firstEntry();
    // Entries that are used meanwhile must not keep the search going.
    long before = Math.min(unusedSince, clock.get() + 1);
    while (place != null && freed < bytes && place.getKey() < before) {
      Entry entry = place.getValue();
      if (entry.lastUse() != entry.queuedUse) {
        resident.remove(entry.queuedUse);
        enqueue(entry);
      } else if (!entry.isPinned()) {
        victims.add(entry);
        freed += entry.bytes;
      }
      place = resident.higherEntry(place.getKey());
    }
    return victims;
  }

  /** No two uses have the same time. */
  private void enqueue(Entry entry) {
    entry.queuedUse = entry.lastUse();
    resident.put(entry.queuedUse, entry);
  }

  private synchronized void evictUnlessPinned(Entry entry) {
    synchronized (entry) {
      if (entry.pins == 0 && entry.column != null) {
        evict(entry);
      }
    }
  }

  private void evict(Entry entry) {
    resident.remove(entry.queuedUse);
    synchronized (entry) {
      memory.release(entry.bytes);
      usedBytes -= entry.bytes;
      entry.bytes = 0;
      entry.column = null;
    }
  }
}
