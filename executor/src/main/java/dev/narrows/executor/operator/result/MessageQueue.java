package dev.narrows.executor.operator.result;

import dev.narrows.executor.error.QueryException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages from the writers of several morsels at once, and gives them to one reader in the
 * order of the morsels. Writers never wait here: they are told when to pause.
 */
final class MessageQueue implements AutoCloseable {
  /** How long the reader waits for a small message to be joined by others. */
  static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A reader that has not caught up with the writers for this long has paused the query. */
  static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** The messages of a morsel that must wait for an earlier one to end. */
  private static final class WaitingMorsel {
    final List<Queued> messages = new ArrayList<>();
    boolean ended;
  }

  private final long capacityBytes;
  private final long capacityOfAll;
  private final AtomicLong bytesOfAll;
  private final Deque<Queued> readable = new ArrayDeque<>();
  private final TreeMap<Long, WaitingMorsel> waiting = new TreeMap<>();

  /** The first morsel that has not ended. */
  private long oldest;

  private long readableBytes;
  private long totalBytes;
  private boolean readerIsBehind;
  private long behindSinceNanos;
  private boolean complete;
  private @Nullable QueryException failure;
  private @Nullable CompletableFuture<?> change;

  /**
   * Messages are outside the heap, which is sized for the whole limit, so the queues of all queries
   * are bounded together too.
   */
  MessageQueue(long capacityBytes, long capacityOfAll, AtomicLong bytesOfAll) {
    this.capacityOfAll = capacityOfAll;
    this.bytesOfAll = bytesOfAll;
    this.capacityBytes = capacityBytes;
  }

  /** What the writer of this morsel must wait for before it asks again, or null if it may write. */
  synchronized @Nullable CompletableFuture<?> blocked(long morsel) {
    // Later morsels may have filled the queue, and only the oldest can make them readable.
    boolean readerNeedsIt = morsel == oldest && readableBytes < 2 * Message.FULL_BYTES;
    // Clients that have stopped reading must not leave a query with few rows to one worker.
    boolean othersLeaveRoom = totalBytes < Message.FULL_BYTES || bytesOfAll.get() < capacityOfAll;
    if ((totalBytes < capacityBytes && othersLeaveRoom) || readerNeedsIt || failure != null) {
      return null;
    }
    if (!readerIsBehind && !readable.isEmpty()) {
      readerIsBehind = true;
      behindSinceNanos = System.nanoTime();
    }
    if (change == null) {
      change = new CompletableFuture<>();
    }
    return change;
  }

  /**
   * Whether this morsel's writer, once blocked, waits for the reader and not for another writer.
   */
  synchronized boolean waitsForReader(long morsel) {
    return morsel == oldest && readableBytes >= 2 * Message.FULL_BYTES;
  }

  synchronized boolean isPaused() {
    return readerIsBehind && System.nanoTime() - behindSinceNanos >= PAUSE_NANOS;
  }

  synchronized void add(long morsel, Queued message) {
    count(message.bytes());
    if (morsel == oldest) {
      makeReadable(message);
    } else {
      waiting.computeIfAbsent(morsel, _ -> new WaitingMorsel()).messages.add(message);
    }
  }

  void endMorsel(long morsel) {
    synchronized (this) {
      if (morsel != oldest) {
        waiting.computeIfAbsent(morsel, _ -> new WaitingMorsel()).ended = true;
        return;
      }
      WaitingMorsel next;
      do {
        next = waiting.remove(++oldest);
        if (next != null) {
          next.messages.forEach(this::makeReadable);
        }
      } while (next != null && next.ended);
    }
    wakeWriters();
  }

  /** No more messages will come. A query that stops early, at a limit, may leave morsels open. */
  synchronized void complete() {
    waiting.values().forEach(morsel -> morsel.messages.forEach(this::makeReadable));
    waiting.clear();
    complete = true;
    notifyAll();
  }

  /** The reader gets the first failure instead of any more messages. */
  void fail(QueryException cause) {
    synchronized (this) {
      failure = Objects.requireNonNullElse(failure, cause);
      notifyAll();
    }
    wakeWriters();
  }

  /** Waits for a full message, or for small ones in memory that add up to one. Empty at the end. */
  List<Queued> take() throws InterruptedException {
    List<Queued> taken = new ArrayList<>();
    synchronized (this) {
      awaitMessages();
      if (failure != null) {
        throw failure;
      }
      Queued first = readable.pollFirst();
      if (first != null) {
        taken.add(first);
      }
      if (first instanceof Message message) {
        takeWhatFits(message, taken);
      }
      long bytes = taken.stream().mapToLong(Queued::bytes).sum();
      readableBytes -= bytes;
      count(-bytes);
    }
    wakeWriters();
    return taken;
  }

  @Override
  public synchronized void close() {
    complete();
    readable.forEach(Queued::close);
    readable.clear();
    count(-totalBytes);
  }

  private void takeWhatFits(Message first, List<Queued> taken) {
    long rows = 0;
    long bytes = 0;
    while (readable.peekFirst() instanceof Message next
        && first.hasRoomFor(rows + next.rows(), bytes + next.bytes())) {
      rows += next.rows();
      bytes += next.bytes();
      taken.add(readable.removeFirst());
    }
  }

  private void count(long bytes) {
    totalBytes += bytes;
    bytesOfAll.addAndGet(bytes);
  }

  private void awaitMessages() throws InterruptedException {
    while (readable.isEmpty() && !hasEnded()) {
      readerIsBehind = false;
      wait();
    }
    long deadline = System.nanoTime() + LINGER_NANOS;
    while (readableBytes < Message.FULL_BYTES
        && readable.peekFirst() instanceof Message first
        && !first.isFull()
        && !hasEnded()
        && System.nanoTime() < deadline) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private boolean hasEnded() {
    return complete || failure != null;
  }

  private void makeReadable(Queued message) {
    readable.add(message);
    readableBytes += message.bytes();
    if (readable.size() == 1 || readableBytes >= Message.FULL_BYTES) {
      notifyAll();
    }
  }

  /** Called without the lock, since completing the future runs the scheduler's code. */
  private void wakeWriters() {
    CompletableFuture<?> awaited;
    synchronized (this) {
      awaited = change;
      change = null;
    }
    if (awaited != null) {
      awaited.complete(null);
    }
  }
}
