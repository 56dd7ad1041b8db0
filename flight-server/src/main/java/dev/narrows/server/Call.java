package dev.narrows.server;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeoutException;

/** One call of a client, from its headers to the moment when its last byte has left. */
final class Call {
  static final Context.Key<Call> KEY = Context.key("call");

  private static final Context.Key<Context.CancellableContext> STREAM = Context.key("stream");

  /**
   * Puts a context of ours above each that gRPC makes, since cancelling one is the only way to
   * reset its stream.
   */
  static final class Resettable extends ServerStreamTracer.Factory {
    @Override
    public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
      return new ServerStreamTracer() {
        @Override
        public Context filterContext(Context context) {
          Context.CancellableContext stream = context.withCancellation();
          return stream.withValue(STREAM, stream);
        }
      };
    }
  }

  private final String user;
  private final Object connection;
  private final Context transport;
  private final SessionCookie cookie;
  private final long startNanos = System.nanoTime();
  private final Cancellation cancellation = new Cancellation();
  private volatile boolean timed = true;

  /** Since when the next step has been the client's: first its request, and later its reading. */
  private volatile OptionalLong waitingSince = OptionalLong.of(startNanos);

  /** The context is the one that gRPC made for the call. */
  Call(String user, Object connection, SessionCookie cookie, Context transport) {
    this.cookie = cookie;
    this.user = user;
    this.connection = connection;
    this.transport = transport;
  }

  /** The call that this thread serves. */
  static Call current() {
    return Objects.requireNonNull(KEY.get());
  }

  /** Empty on a server without logins. */
  String user() {
    return user;
  }

  /** Equal for calls over the same connection. */
  Object connection() {
    return connection;
  }

  SessionCookie cookie() {
    return cookie;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  /** The action runs however the call ends. */
  void onEnd(Runnable action) {
    transport.addListener(_ -> action.run(), Runnable::run);
  }

  void setWaitingForClient(boolean waiting) {
    waitingSince = waiting ? OptionalLong.of(System.nanoTime()) : OptionalLong.empty();
  }

  /** From now on the call lasts for as long as its client stays connected. */
  void liftTimeLimits() {
    timed = false;
  }

  /** Stops the call if it has taken too long, or its client has. */
  void enforce(ServerSettings limits) {
    if (!timed) {
      return;
    }
    long now = System.nanoTime();
    Optional<Duration> timeout = limits.queryTimeout();
    if (timeout.isPresent() && now - startNanos > timeout.get().toNanos()) {
      cancellation.cancel(pastQueryTimeout(timeout.get()));
    }
    long idleNanos = now - waitingSince.orElse(now);
    if (idleNanos > limits.idleTimeout().toNanos()) {
      cancellation.cancel(
          timedOut(
              "The client read nothing for the server's --idle-timeout of %s s. Send the query"
                  + " again.",
              limits.idleTimeout()));
    }
    // The error queues behind the rows that are not being read. Only a deadline makes gRPC drop
    // both.
    if (idleNanos / 2 > limits.idleTimeout().toNanos()) {
      Objects.requireNonNull(STREAM.get(transport)).cancel(new TimeoutException());
    }
  }

  static QueryException pastQueryTimeout(Duration limit) {
    return timedOut(
        "The query is past the server's --query-timeout of %s s. Make it do less, or raise that.",
        limit);
  }

  private static QueryException timedOut(String message, Duration limit) {
    String seconds = BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
    return new QueryException(ErrorCode.TIMED_OUT, message.formatted(seconds));
  }
}
