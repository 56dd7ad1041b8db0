package dev.narrows.executor.memory;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryShare.Kind;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares one limit among queries. The cache has yielded before any of this applies, since only what
 * queries hold or have pinned is counted. As that grows, first the queries above their fair part
 * spill, and then all do.
 *
 * <p>The rest of the limit is for the workers' buffers, which cannot spill. So that only one query
 * grows into it, new ones then wait their turn, and of those that run only the largest goes on,
 * which frees most by spilling or by ending.
 */
public final class MemoryArbiter {
  /** What a worker's buffers are expected to take, or an eighth of a smaller limit. */
  static final long WORKER_BYTES = 64 << 20;

  static final int MOST_WAITING = 1000;

  private static final int STORAGE_SHARE = 3;

  final AtomicLong unreadBytes = new AtomicLong();

  private final MemoryBudget queries;

  /** The rows that clients have sent. No query can ask them to spill, so they get only a part. */
  private final MemoryBudget storage;

  /** The part of the cache that cannot yield. */
  private final LongSupplier pinnedBytes;

  private final int threads;
  private final boolean forcesSpills;

  /** Above this, large queries spill. */
  private final long comfortableBytes;

  /** Above this, all queries spill, nothing new starts, and only one goes on. */
  private final long tightBytes;

  private final Set<MemoryShare> running = new LinkedHashSet<>();
  private final Set<MemoryShare> waiting = new LinkedHashSet<>();

  /** The running queries that passed the queue because they seemed short. */
  private final Set<MemoryShare> aheadOfTurn = new HashSet<>();

  private volatile int runningCount;
  private volatile boolean anyWaiting;

  /** What the queries that are held back wait for. */
  private final AtomicReference<@Nullable CompletableFuture<Void>> change = new AtomicReference<>();

  /** The query for which one was last held back. */
  private final AtomicReference<@Nullable MemoryShare> leader = new AtomicReference<>();

  /** Done while any query waits or has been short of memory. */
  private CompletableFuture<Void> shortage = new CompletableFuture<>();

  /** For an engine without a cache. */
  public MemoryArbiter(MemoryBudget root, int threads, boolean forcesSpills) {
    this(root, threads, forcesSpills, () -> 0);
  }

  public MemoryArbiter(
      MemoryBudget root, int threads, boolean forcesSpills, LongSupplier pinnedBytes) {
    this.pinnedBytes = pinnedBytes;
    this.threads = threads;
    this.forcesSpills = forcesSpills;
    queries = root.contestedChild("the queries");
    storage = queries.child("the inputs");
    long margin = Math.min(root.limit() * 3 / 10, (threads + 12) * WORKER_BYTES);
    comfortableBytes = root.limit() - margin;
    tightBytes = root.limit() - margin * 2 / 3;
  }

  /** All that queries hold. What is reserved here directly counts as theirs too. */
  public MemoryBudget queries() {
    return queries;
  }

  /**
   * Starts a new query or puts it in the queue, which is first come, first served. A few short ones
   * at a time go ahead while there is any room, since they take little that the others wait for.
   *
   * @param isShort asked only if the query would have to wait
   */
  public MemoryShare enqueue(BooleanSupplier isShort) {
    return enqueue(new MemoryShare(this, Kind.QUEUED, queries, workerBytes()), isShort);
  }

  /**
   * Starts a query past the queue. While memory is tight it still lets the others go on first, but
   * never waits for their readers: a paused query makes way for it.
   */
  public MemoryShare startUrgently() {
    return enqueue(new MemoryShare(this, Kind.URGENT, queries, workerBytes()), () -> false);
  }

  /** A share for rows that no worker writes. It is never in the queue, and nothing waits for it. */
  public MemoryShare newStorage() {
    return new MemoryShare(this, Kind.STORAGE, storage, 0);
  }

  /**
   * Waits in the same queue until this much is free, and reserves it. It is for work outside the
   * workers.
   */
  public MemoryShare await(long bytes, boolean urgent) {
    Kind kind = urgent ? Kind.URGENT : Kind.QUEUED;
    MemoryShare share = enqueue(new MemoryShare(this, kind, queries, bytes), () -> false);
    try {
      CompletableFuture<Void> cancelled = new CompletableFuture<>();
      Cancellation.current().onCancel(_ -> cancelled.complete(null));
      CompletableFuture.anyOf(share.admitted(), cancelled).join();
      Cancellation.check();
      share.budget().child("the planning of a large statement").reserve(bytes);
      // It cannot grow, and has no steps between which another could be held back for it.
      share.setPaused(true);
      return share;
    } catch (RuntimeException failure) {
      share.close();
      throw failure;
    }
  }

  private MemoryShare enqueue(MemoryShare share, BooleanSupplier isShort) {
    if (startAtOnce(share)) {
      share.admit();
      return share;
    }
    if (isShort.getAsBoolean()) {
      share.expectShort();
    }
    synchronized (this) {
      if (waiting.size() >= MOST_WAITING) {
        throw new QueryException(
            ErrorCode.OVERLOADED,
            "The queue is at its limit of %,d queries that wait for memory. Try again later."
                .formatted(MOST_WAITING));
      }
      waiting.add(share);
      count();
    }
    noteShortage();
    reconsider();
    return share;
  }

  public synchronized int waitingQueries() {
    return waiting.size();
  }

  int threads() {
    return threads;
  }

  boolean forcesSpills() {
    return forcesSpills;
  }

  /** What the query may still take before it has to spill, which is negative once it has to. */
  long roomFor(MemoryShare share) {
    long held = held();
    if (share.kind() == Kind.STORAGE) {
      return Math.min(
          comfortableBytes - held, queries.limit() / STORAGE_SHARE - storage.reserved());
    }
    long ofFairPart = comfortableBytes / Math.max(1, runningCount) - share.budget().reserved();
    return Math.max(comfortableBytes - held, Math.min(ofFairPart, tightBytes - held));
  }

  /**
   * What one query may load of spilled state, so that the first to ask leaves some for the rest.
   */
  long mostRoom() {
    return 2 * comfortableBytes / (runningCount + 1);
  }

  /** What the query must wait for before it asks again, or null if it may take its next step. */
  @Nullable CompletableFuture<?> heldBack(MemoryShare share) {
    if (held() <= tightBytes) {
      return null;
    }
    // The future comes first, so that no change after the test is missed.
    CompletableFuture<Void> next =
        change.updateAndGet(
            present -> Objects.requireNonNullElseGet(present, CompletableFuture::new));
    MemoryShare ahead = ahead(share);
    if (ahead == null) {
      return null;
    }
    // The query that now goes on may be waiting for this one, which has shrunk since.
    if (leader.getAndSet(ahead) != ahead) {
      wakeHeldBack();
    }
    return next;
  }

  /** A worker beyond a query's first comes after the queries that have none. */
  synchronized boolean hasRoomForWorker(MemoryShare share) {
    return waiting.isEmpty() && fits(share);
  }

  /** Whether a query that waits for its reader holds memory that others need. */
  synchronized boolean isInTheWay(MemoryShare paused) {
    if (held() > tightBytes && running.stream().anyMatch(MemoryShare::isPressing)) {
      return true;
    }
    long held = paused.budget().reserved();
    if (held > queries.limit() / 8) {
      return !waiting.isEmpty()
          || running.stream().anyMatch(other -> other != paused && other.wasShortOfMemory());
    }
    return !waiting.isEmpty()
        && running.stream()
            .allMatch(other -> other.isPaused() && other.budget().reserved() <= held);
  }

  synchronized CompletableFuture<?> shortage() {
    if (shortage.isDone()
        && waiting.isEmpty()
        && running.stream().noneMatch(MemoryShare::wasShortOfMemory)) {
      shortage = new CompletableFuture<>();
    }
    return shortage;
  }

  void noteShortage() {
    CompletableFuture<Void> awaited;
    synchronized (this) {
      awaited = shortage;
    }
    awaited.complete(null);
  }

  void leave(MemoryShare share) {
    synchronized (this) {
      running.remove(share);
      aheadOfTurn.remove(share);
      waiting.remove(share);
      count();
    }
    reconsider();
  }

  /** Called whenever memory may have come free. */
  void reconsider() {
    wakeHeldBack();
    while (anyWaiting) {
      MemoryShare next = takeAdmissible();
      if (next == null) {
        return;
      }
      next.admit();
    }
  }

  private void wakeHeldBack() {
    CompletableFuture<Void> awaited = change.get() == null ? null : change.getAndSet(null);
    if (awaited != null) {
      awaited.complete(null);
    }
  }

  private synchronized boolean startAtOnce(MemoryShare share) {
    boolean starts =
        share.kind() == Kind.URGENT
            || (running.isEmpty() ? waiting.isEmpty() : hasRoomForWorker(share));
    if (starts) {
      running.add(share);
      count();
    }
    return starts;
  }

  private synchronized @Nullable MemoryShare takeAdmissible() {
    boolean hasRoom = running.isEmpty() || waiting.stream().limit(1).allMatch(this::fits);
    // Those that turn out long keep their places, or any number could come in one after another.
    if (!hasRoom
        && aheadOfTurn.stream().filter(share -> !share.isPaused()).count() >= 2L * threads) {
      return null;
    }
    MemoryShare next =
        waiting.stream().filter(share -> hasRoom || mayGoAhead(share)).findFirst().orElse(null);
    if (next != null) {
      waiting.remove(next);
      running.add(next);
      if (hasRoom) {
        // It must count as growing, or there would be room for all that seem short.
        next.turnOutLong();
      } else {
        aheadOfTurn.add(next);
      }
      count();
    }
    return next;
  }

  /**
   * The query that goes on instead of this one, if any. A paused one has all the buffers that it
   * needs, and may be making way.
   */
  private synchronized @Nullable MemoryShare ahead(MemoryShare share) {
    if (held() <= tightBytes || share.isPaused() || mayGoAhead(share)) {
      return null;
    }
    return running.stream()
        .filter(other -> !other.isPaused() || (share.kind() == Kind.URGENT && other.hasWorkers()))
        .max(Comparator.comparingLong(other -> other.budget().reserved()))
        .filter(largest -> largest != share)
        .orElse(null);
  }

  private boolean mayGoAhead(MemoryShare share) {
    return share.isShort() && held() <= tightBytes + (queries.limit() - tightBytes) / 4;
  }

  private long held() {
    return queries.reserved() + pinnedBytes.getAsLong();
  }

  private long workerBytes() {
    return Math.min(queries.limit() / 8, WORKER_BYTES);
  }

  private boolean fits(MemoryShare share) {
    // A query that asks for a worker is growing, even if it is paused or short.
    long expected =
        running.stream()
            .filter(other -> other == share || !(other.isPaused() || other.isShort()))
            .mapToLong(MemoryShare::expectedGrowth)
            .sum();
    return held() + expected + share.workerBytes() <= tightBytes;
  }

  private void count() {
    runningCount = running.size();
    anyWaiting = !waiting.isEmpty();
  }
}
