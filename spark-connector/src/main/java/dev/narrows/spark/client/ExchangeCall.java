package dev.narrows.spark.client;

import com.google.protobuf.UnsafeByteOperations;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.flight.impl.Flight.FlightData;
import org.apache.arrow.flight.impl.Flight.FlightDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * One DoExchange, as calls that block. One thread sends and receives; any may cancel. An interrupt
 * cancels too, and stays set.
 */
final class ExchangeCall {
  /** The schema, a batch and the summary: all of a small result arrives without being asked for. */
  private static final int REPLIES_AHEAD = 3;

  private final ClientCall<FlightData, Reply> call;

  /** gRPC lets only one thread at a time use a call. Its listener never takes this lock. */
  private final Object sending = new Object();

  private final Queue<Reply> replies = new ArrayDeque<>();
  private boolean complete;
  private @Nullable Supplier<ServerException> failure;

  ExchangeCall(Channel channel, Function<Status, ServerException> failures) {
    call = channel.newCall(FlightMethods.EXCHANGE, CallOptions.DEFAULT);
    call.start(new Listener(failures), new Metadata());
    call.request(REPLIES_AHEAD);
  }

  /** Sends the first message, which Flight wants to have a descriptor. */
  void begin(byte[] request) {
    FlightDescriptor.Builder descriptor =
        FlightDescriptor.newBuilder().setType(FlightDescriptor.DescriptorType.CMD);
    FlightData message = carrying(request).setFlightDescriptor(descriptor).build();
    use(() -> call.sendMessage(message));
  }

  /** Waits until the server has taken what was sent before. */
  void send(byte[] bytes) {
    await(() -> call.isReady() || complete);
    use(() -> call.sendMessage(carrying(bytes).build()));
  }

  void endSending() {
    use(call::halfClose);
  }

  /** Null at the end. */
  @Nullable Reply receive() {
    Reply reply;
    synchronized (this) {
      await(() -> !replies.isEmpty() || complete);
      reply = replies.poll();
    }
    if (reply != null) {
      call.request(1);
    }
    return reply;
  }

  void cancel() {
    boolean isOpen;
    synchronized (this) {
      isOpen = !complete && failure == null;
      fail(ServerException::cancelled);
    }
    if (isOpen) {
      synchronized (sending) {
        call.cancel("The client has cancelled the query", null);
      }
    }
  }

  private static FlightData.Builder carrying(byte[] bytes) {
    return FlightData.newBuilder().setAppMetadata(UnsafeByteOperations.unsafeWrap(bytes));
  }

  private void use(Runnable action) {
    synchronized (sending) {
      throwIfFailed();
      action.run();
    }
  }

  private synchronized void await(BooleanSupplier condition) {
    try {
      while (failure == null
          && !Thread.currentThread().isInterrupted()
          && !condition.getAsBoolean()) {
        wait();
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
    if (Thread.currentThread().isInterrupted()) {
      throw ServerException.cancelled();
    }
    throwIfFailed();
  }

  /** The exception is made here, to have the stack of the task and not of the network. */
  private synchronized void throwIfFailed() {
    if (failure != null) {
      throw failure.get();
    }
  }

  private synchronized void fail(Supplier<ServerException> cause) {
    if (failure == null) {
      failure = cause;
    }
    replies.clear();
    notifyAll();
  }

  private final class Listener extends ClientCall.Listener<Reply> {
    private final Function<Status, ServerException> failures;

    Listener(Function<Status, ServerException> failures) {
      this.failures = failures;
    }

    @Override
    public void onMessage(Reply reply) {
      announce(() -> replies.add(reply));
    }

    @Override
    public void onReady() {
      announce(() -> {});
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      if (status.isOk()) {
        announce(() -> complete = true);
      } else {
        fail(() -> failures.apply(status));
      }
    }

    private void announce(Runnable change) {
      synchronized (ExchangeCall.this) {
        change.run();
        ExchangeCall.this.notifyAll();
      }
    }
  }
}
