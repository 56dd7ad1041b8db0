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
import java.util.concurrent.CompletableFuture;

/**
 * Keeps a client's cancel from Arrow until the {@link Upload} has been read. Arrow answers a cancel
 * by freeing the stream's buffers, even the one that is being read.
 */
final class UploadGuard implements ServerInterceptor {
  private static final Context.Key<CompletableFuture<Void>> READ = Context.key("upload");

  /** Tells the guard of this thread's call that its stream is no longer used. */
  static void release() {
    Objects.requireNonNull(READ.get()).complete(null);
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> stream, Metadata headers, ServerCallHandler<Q, A> next) {
    MethodDescriptor<Q, A> method = stream.getMethodDescriptor();
    if (!"DoExchange".equals(method.getBareMethodName())) {
      return next.startCall(stream, headers);
    }
    CompletableFuture<Void> read = new CompletableFuture<>();
    Context context = Context.current().withValue(READ, read);
    return new SimpleForwardingServerCallListener<>(
        Contexts.interceptCall(context, stream, headers, next)) {
      @Override
      public void onCancel() {
        // This wakes a reader that waits for the next message.
        super.onHalfClose();
        var _ = read.thenRun(super::onCancel);
      }
    };
  }
}
