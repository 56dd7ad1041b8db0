package dev.narrows.server;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps a client's cancel from Arrow until an upload has been read. Arrow answers a cancel by
 * freeing the stream's buffers, even the one that is being read.
 */
final class UploadGuard implements ServerInterceptor {
  private static final Context.Key<State> STATE = Context.key("upload");
  private static final Set<String> METHODS = Set.of("DoExchange", "DoPut");

  private record State(CompletableFuture<Void> read, AtomicBoolean cancelled) {}

  /** Tells the guard of this thread's call that its stream is no longer used. */
  static void release() {
    Objects.requireNonNull(STATE.get()).read().complete(null);
  }

  /** To its reader, a stream that was cut off ends as a whole one does. */
  static boolean wasCancelled() {
    return Objects.requireNonNull(STATE.get()).cancelled().get();
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> stream, Metadata headers, ServerCallHandler<Q, A> next) {
    MethodDescriptor<Q, A> method = stream.getMethodDescriptor();
    if (!METHODS.contains(method.getBareMethodName())) {
      return next.startCall(stream, headers);
    }
    State state = new State(new CompletableFuture<>(), new AtomicBoolean());
    Context context = Context.current().withValue(STATE, state);
    return new SimpleForwardingServerCallListener<>(
        Contexts.interceptCall(context, stream, headers, next)) {
      @Override
      public void onCancel() {
        state.cancelled().set(true);
        // This wakes a reader that waits for the next message.
        super.onHalfClose();
        var _ = state.read().thenRun(super::onCancel);
      }
    };
  }
}
