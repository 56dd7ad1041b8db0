package dev.narrows.server;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Stands between a client's upload and Arrow's reader of it. Arrow answers a cancel by freeing the
 * stream's buffers, even the one that is being read, so the cancel waits until the reader is done.
 * A message that Arrow would misread stops the call.
 */
final class UploadGuard implements ServerInterceptor {
  private static final Context.Key<CompletableFuture<Void>> READ = Context.key("upload");
  private static final Context.Key<CompletableFuture<Void>> BEGUN = Context.key("descriptor");
  private static final Set<String> METHODS = Set.of("DoExchange", "DoPut");

  /** Tells the guard of this thread's call that its stream is no longer used. */
  static void release() {
    Objects.requireNonNull(READ.get()).complete(null);
  }

  /** Arrow would wait for a descriptor for ever, even once the client had left. */
  static void awaitDescriptor() {
    Cancellation.await(Objects.requireNonNull(BEGUN.get()));
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> stream, Metadata headers, ServerCallHandler<Q, A> next) {
    if (!METHODS.contains(stream.getMethodDescriptor().getBareMethodName())) {
      return next.startCall(stream, headers);
    }
    Call call = Call.current();
    CompletableFuture<Void> read = new CompletableFuture<>();
    CompletableFuture<Void> begun = new CompletableFuture<>();
    Context context = Context.current().withValues(READ, read, BEGUN, begun);
    return new SimpleForwardingServerCallListener<>(
        Contexts.interceptCall(context, stream, headers, next)) {
      private boolean stopped;

      @Override
      public void onMessage(Q message) {
        try {
          if (stopped) {
            UploadedMessages.discard(message);
          } else {
            UploadedMessages.check(message, /* isFirst= */ !begun.isDone());
            super.onMessage(message);
            begun.complete(null);
          }
        } catch (QueryException refusal) {
          UploadedMessages.discard(message);
          stop(refusal);
        }
      }

      @Override
      public void onHalfClose() {
        if (begun.isDone()) {
          super.onHalfClose();
        } else {
          stop(UploadedMessages.noDescriptor());
        }
      }

      @Override
      public void onCancel() {
        stop(QueryException.cancelled());
        var _ = read.thenRun(super::onCancel);
      }

      // The end wakes the reader, which must then see that it is not the end of whole rows.
      private void stop(QueryException reason) {
        stopped = true;
        call.cancellation().cancel(reason);
        super.onHalfClose();
      }
    };
  }
}
