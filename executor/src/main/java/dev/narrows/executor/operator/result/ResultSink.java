package dev.narrows.executor.operator.result;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Encodes a query's rows as Arrow on the workers, and hands them to one reader in order. */
public final class ResultSink implements Sink, AutoCloseable {
  /** About one morsel, so that a worker can go on while the reader takes another's rows. */
  private static final long BUFFERED_BYTES_PER_WORKER = 16 << 20;

  private final List<Field> fields;
  private final int mostRows;
  private final BufferAllocator allocator;
  private final MemoryShare share;
  private final MemoryBudget memory;
  private final MessageSpill spill;
  private final MessageQueue queue;
  private final Queue<MessageWriter> writers = new ConcurrentLinkedQueue<>();
  private final CompletableFuture<Void> filled = new CompletableFuture<>();

  public ResultSink(
      List<Field> fields, int mostRows, BufferAllocator allocator, Workspace workspace) {
    this.fields = fields;
    this.mostRows = mostRows;
    this.allocator = allocator;
    this.share = workspace.share();
    this.memory = workspace.memory();
    this.spill = new MessageSpill(fields, allocator, workspace);
    this.queue =
        new MessageQueue(
            Math.min(share.threads() * BUFFERED_BYTES_PER_WORKER, share.budget().limit() / 64),
            share.budget().limit() / 32,
            share.unreadBytes());
  }

  @Override
  public Writer newWriter(Worker worker) {
    MessageWriter writer = new MessageWriter(worker);
    writers.add(writer);
    return writer;
  }

  /** Completes when the writers first have to wait for the reader. */
  public CompletableFuture<?> filled() {
    return filled;
  }

  /** Tells the reader that all rows are written, or why they will not be. */
  public void end(@Nullable Throwable failure) {
    if (failure == null) {
      queue.complete();
    } else {
      queue.fail(QueryException.of(failure));
    }
  }

  /** Waits for more rows and loads them into the batch. Returns false at the end. */
  public boolean next(VectorSchemaRoot batch) {
    List<Queued> messages = List.of();
    try {
      messages = queue.take();
      if (messages.isEmpty()) {
        return false;
      }
      switch (messages.getFirst()) {
        case MessageSpill.Spilled spilled -> spill.loadInto(spilled, batch);
        case Message first -> {
          messages.stream().skip(1).forEach(next -> first.append((Message) next));
          first.loadInto(batch);
        }
      }
      return true;
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new QueryException(ErrorCode.CANCELLED, "The reader was interrupted", interruption);
    } catch (RuntimeException | OutOfMemoryError failure) {
      // Rows may have been lost, so a later call must fail too.
      end(failure);
      throw QueryException.of(failure);
    } finally {
      messages.forEach(Queued::close);
    }
  }

  /** Frees the rows that were not read. No worker may be writing. */
  @Override
  public void close() {
    writers.forEach(MessageWriter::discard);
    queue.close();
  }

  private boolean mustSpill() {
    share.setPaused(queue.isPaused());
    return share.mustMakeWay();
  }

  private final class MessageWriter implements Writer {
    private static final long NO_MORSEL = -1;

    private final VectorBuffer[] flattened;
    private final VectorBuffer scratch;
    private long morsel = NO_MORSEL;
    private @Nullable Message message;
    private long messageStartNanos;
    private int appends = 1;

    MessageWriter(Worker worker) {
      this.flattened = VectorBuffer.array(fields.size(), worker.memory());
      this.scratch = new VectorBuffer(worker.memory());
    }

    @Override
    public void beginMorsel(long sequence) {
      morsel = sequence;
    }

    @Override
    public @Nullable CompletableFuture<?> blocked() {
      // Between morsels it can't be known whether this writer's next is the one the reader needs.
      CompletableFuture<?> room = morsel == NO_MORSEL ? null : queue.blocked(morsel);
      if (room == null || mustSpill()) {
        return null;
      }
      if (queue.waitsForReader(morsel)) {
        filled.complete(null);
      }
      // Other queries may come to need this one's memory while it waits.
      CompletableFuture<?> shortage = share.shortage();
      if (share.isPaused() && !shortage.isDone()) {
        return CompletableFuture.anyOf(room, shortage);
      }
      return room.copy().completeOnTimeout(null, MessageQueue.PAUSE_NANOS, TimeUnit.NANOSECONDS);
    }

    @Override
    public void write(Batch batch) {
      FlatVector[] columns = new FlatVector[flattened.length];
      for (int channel = 0; channel < columns.length; channel++) {
        columns[channel] = batch.column(channel).flatten(batch.size(), flattened[channel]);
      }
      for (int row = 0; row < batch.size(); ) {
        Message current = currentMessage();
        row = current.append(columns, row, batch.size(), scratch);
        appends++;
        if (current.isFull() || System.nanoTime() - messageStartNanos > MessageQueue.LINGER_NANOS) {
          send();
        }
      }
    }

    @Override
    public void endMorsel() {
      send();
      queue.endMorsel(morsel);
      morsel = NO_MORSEL;
    }

    @Override
    public void finish() {
      send();
    }

    private Message currentMessage() {
      if (message == null) {
        // The next message is likely to be much like the last.
        BufferSource source = new BufferSource(allocator, memory.child("the result"), appends);
        message = new Message(fields, mostRows, source);
        messageStartNanos = System.nanoTime();
        appends = 0;
      }
      return message;
    }

    private void send() {
      Message full = message;
      if (full != null) {
        message = null;
        queue.add(morsel, mustSpill() ? spill.write(full) : full);
      }
    }

    private void discard() {
      if (message != null) {
        message.close();
        message = null;
      }
    }
  }
}
