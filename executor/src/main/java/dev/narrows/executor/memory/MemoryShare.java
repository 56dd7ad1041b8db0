package dev.narrows.executor.memory;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One query's standing with the {@link MemoryArbiter}: when it may run, and what it may keep. */
public final class MemoryShare implements AutoCloseable {
  /** Small enough that forced spills of small tables partition again, and join in pieces. */
  private static final long FORCED_ROOM_BYTES = 16 << 10;

  enum Kind {
    QUEUED,
    URGENT,
    STORAGE
  }

  private final MemoryArbiter arbiter;
  private final Kind kind;
  private final MemoryBudget budget;
  private final long workerBytes;

  private final CompletableFuture<Void> admitted = new CompletableFuture<>();
  private final AtomicInteger workers = new AtomicInteger();

  /** What the query held before the workers of its present stage began. */
  private volatile long stateBytes;

  private volatile boolean isShort;
  private volatile boolean paused;
  private volatile boolean shortOfMemory;

  MemoryShare(MemoryArbiter arbiter, Kind kind, MemoryBudget parent, long workerBytes) {
    this.kind = kind;
    this.workerBytes = workerBytes;
    this.arbiter = arbiter;

    budget = parent.child("a query");
  }

  public MemoryBudget budget() {
    return budget;
  }

  /** Completes when the query's turn has come. */
  public CompletableFuture<?> admitted() {
    return admitted;
  }

  /** Whether an operator that is collecting rows, and holds this much, must put them on disk. */
  public boolean mustSpill(long heldBytes) {
    return !fits(heldBytes, 0);
  }

  /**
   * Whether an operator may keep what it holds and take more, until it has output all its rows.
   * That memory cannot be asked back, so it must leave some for the operators that those rows go
   * to.
   */
  public boolean mayKeep(long heldBytes, long moreBytes) {
    long total = heldBytes + moreBytes;
    return fits(total, moreBytes + Math.min(total, budget.limit() / 8));
  }

  /** How much spilled state an operator may load now, under the same rule as {@link #mayKeep}. */
  public long room() {
    if (arbiter.forcesSpills()) {
      return FORCED_ROOM_BYTES;
    }
    long free = Math.min(arbiter.roomFor(this), arbiter.mostRoom());
    return Math.max(leastBytes(), free - Math.min(free / 2, budget.limit() / 8));
  }

  /** How much one worker of the present stage may use for a table that it can empty at any time. */
  public long roomForEachWorker() {
    if (arbiter.forcesSpills()) {
      return FORCED_ROOM_BYTES;
    }
    // Tables that shrank to nothing would only leave more rows to spill.
    long least = Math.min(budget.limit() / (16L * threads()), MemoryArbiter.WORKER_BYTES / 4);
    return Math.max(least, arbiter.roomFor(this) / (2L * threads()));
  }

  /** What the results of all queries hold for their readers. */
  public AtomicLong unreadBytes() {
    return arbiter.unreadBytes;
  }

  /** The most workers that a stage has. */
  public int threads() {
    return arbiter.threads();
  }

  /**
   * What the query must wait for before its next step, because memory is short, or null if nothing.
   */
  public @Nullable CompletableFuture<?> heldBack() {
    CompletableFuture<?> change = arbiter.heldBack(this);
    if (change != null) {
      noteShortage();
    }
    return change;
  }

  /** Whether another worker may start. A stage's first always may. */
  public boolean addWorker() {
    if (workers.get() == 0) {
      stateBytes = budget.reserved();
    } else if (!arbiter.hasRoomForWorker(this)) {
      return false;
    }
    workers.incrementAndGet();
    return true;
  }

  public void removeWorker() {
    workers.decrementAndGet();
    reconsider();
  }

  /** Ends the privileges of a query that was expected to be short. */
  public void turnOutLong() {
    isShort = false;
  }

  /** Notes whether the query's reader has stopped reading. */
  public void setPaused(boolean newPaused) {
    if (paused != newPaused) {
      paused = newPaused;
      reconsider();
    }
  }

  /** Lets the queries that wait go on, if this one has freed enough since it last looked. */
  public void reconsider() {
    arbiter.reconsider();
  }

  /** Whether the query is paused and others need its memory, so that it must run to its end. */
  public boolean mustMakeWay() {
    return arbiter.forcesSpills() || (paused && arbiter.isInTheWay(this));
  }

  /** Until this is done, no paused query has to make way. */
  public CompletableFuture<?> shortage() {
    return arbiter.shortage();
  }

  /** Ends the query's turn. What its budget still holds, such as unread rows, goes on counting. */
  public void leave() {
    arbiter.leave(this);
  }

  @Override
  public void close() {
    budget.close();
    leave();
  }

  void admit() {
    admitted.complete(null);
  }

  Kind kind() {
    return kind;
  }

  /** Whether paused queries must make way for this one while memory is tight. */
  boolean isPressing() {
    return kind == Kind.URGENT && shortOfMemory && !paused;
  }

  boolean hasWorkers() {
    return workers.get() > 0;
  }

  long workerBytes() {
    return workerBytes;
  }

  void expectShort() {
    isShort = true;
  }

  boolean isShort() {
    return isShort && !paused;
  }

  public boolean isPaused() {
    return paused;
  }

  boolean wasShortOfMemory() {
    return shortOfMemory;
  }

  /** What the workers are still expected to take. */
  long expectedGrowth() {
    long expected = stateBytes + Math.max(1, workers.get()) * workerBytes;
    return Math.max(0, expected - budget.reserved());
  }

  private boolean fits(long stateSize, long neededBytes) {
    if (arbiter.forcesSpills()) {
      return false;
    }
    if (stateSize <= leastBytes() || neededBytes <= arbiter.roomFor(this)) {
      return true;
    }
    noteShortage();
    return false;
  }

  private void noteShortage() {
    if (!shortOfMemory) {
      shortOfMemory = true;
      arbiter.noteShortage();
    }
  }

  /** Any operator may hold this much: spilling less would cost more memory than it frees. */
  private long leastBytes() {
    return budget.limit() / 64;
  }
}
