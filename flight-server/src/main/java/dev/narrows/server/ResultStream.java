package dev.narrows.server;

import dev.narrows.executor.Engine;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.server.session.Query;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Sends one result as fast as its client reads, until it ends or its call is stopped. */
final class ResultStream {
  /** What gRPC may queue for one slow client. */
  static final int QUEUED_BYTES = 2 << 20;

  private final Query result;
  private final VectorSchemaRoot batch;
  private final ServerStreamListener client;
  private final Call call;
  private final MemoryBudget queued;
  private final Semaphore events = new Semaphore(0);
  private volatile boolean failed;

  /** The result is under the call's cancellation. The batch has its vectors. */
  ResultStream(
      Query result, VectorSchemaRoot batch, ServerStreamListener client, Call call, Engine engine) {
    this.result = result;
    this.batch = batch;
    this.client = client;
    this.call = call;
    this.queued = engine.newBudget("the rows on their way to a client");
  }

  /** Sends on another thread, because gRPC reports no event until the call's own has returned. */
  void start(Executor executor) {
    start(executor, () -> {});
  }

  /** The action runs after the last batch of a result that is complete. */
  void start(Executor executor, Runnable afterRows) {
    try {
      // The call ends once its last batch has left the queue, which may be long after the query.
      call.onEnd(queued::close);
      client.setOnReadyHandler(events::release);
      // Without a handler, gRPC throws from a send that races with the client's cancel.
      client.setOnCancelHandler(() -> {});
      result.onFailure(this::fail);
      executor.execute(() -> run(afterRows));
    } catch (RuntimeException | Error failure) {
      result.close();
      throw failure;
    }
  }

  /** The query's memory is freed now, and not when the client next reads. */
  private void fail() {
    failed = true;
    events.release();
  }

  private void run(Runnable afterRows) {
    try {
      send();
      afterRows.run();
      client.completed();
    } catch (RuntimeException | Error failure) {
      FlightRuntimeException error = FlightErrors.toFlight(failure);
      // A client that has gone can be told nothing, and the network may have gone since.
      if (!client.isCancelled()) {
        client.error(error);
      }
    }
  }

  private void send() {
    try (result) {
      // Safe only because every batch has buffers of its own.
      client.setUseZeroCopy(true);
      client.start(batch);
      while (result.next()) {
        reserveQueue();
        client.putNext();
        awaitClient();
      }
    }
  }

  /** The queue holds all that was sent, up to its threshold and the batch that passes that. */
  private void reserveQueue() {
    long bytes = batch.getFieldVectors().stream().mapToLong(FieldVector::getBufferSize).sum();
    queued.reserve(Math.clamp(QUEUED_BYTES + bytes - queued.reserved(), 0, bytes));
  }

  private void awaitClient() {
    events.drainPermits();
    call.setWaitingForClient(true);
    while (!client.isReady() && !failed) {
      events.acquireUninterruptibly();
    }
    call.setWaitingForClient(false);
  }
}
