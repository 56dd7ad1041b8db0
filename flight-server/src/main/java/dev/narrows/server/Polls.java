package dev.narrows.server;

import static com.google.common.base.Verify.verify;

import com.google.common.collect.Maps;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.Tickets.Claim;
import dev.narrows.server.session.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.PollInfo;

/**
 * The queries that PollFlightInfo has started. To its poller a query is complete once it gets no
 * further until its rows are read. One that is left alone is dropped; its ticket then runs it anew.
 */
final class Polls implements AutoCloseable {
  private static final int MOST_OF_USER = 256;
  private static final Duration LONGEST_WAIT = Duration.ofMillis(200);
  private static final Duration KEPT_FOR = Duration.ofMinutes(1);

  private static final class Polled {
    final Call origin;
    final FlightInfo info;
    final Query query;
    final boolean isForEffect;
    final Instant start = Instant.now();

    /** With the failure, if it could not start. */
    final CompletableFuture<Optional<Throwable>> started = new CompletableFuture<>();

    final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    /** Whether a reader has the query, or it is being closed for want of one. */
    final AtomicBoolean taken = new AtomicBoolean();

    volatile Instant lastPoll = start;
    volatile boolean lastPollWasFinal;

    Polled(Call origin, FlightInfo info, Query query, boolean isForEffect) {
      this.origin = origin;
      this.info = info;
      this.query = query;
      this.isForEffect = isForEffect;
    }
  }

  private final Executor executor;
  private final Map<Long, Polled> queries = new ConcurrentHashMap<>();

  Polls(Executor executor) {
    this.executor = executor;
  }

  static PollInfo complete(FlightInfo info) {
    return new PollInfo(info, null, 1.0, null);
  }

  /** The last action runs once a statement that is for its effect has had it. */
  PollInfo start(Claim claim, FlightInfo info, Supplier<Query> query, Runnable afterEffect) {
    Call call = Call.current();
    if (queries.values().stream()
            .filter(other -> !other.taken.get() && other.origin.user().equals(call.user()))
            .count()
        >= MOST_OF_USER) {
      throw new QueryException(
          ErrorCode.OVERLOADED,
          "You are past the limit of %d polled queries that are unread. Read or cancel some."
              .formatted(MOST_OF_USER));
    }
    Polled polled = new Polled(call, info, query.get(), claim.promise().request().isForEffect());
    queries.put(claim.id(), polled);
    executor.execute(() -> run(polled, afterEffect));
    return poll(claim.id(), polled);
  }

  PollInfo poll(long id) {
    Polled polled = queries.get(id);
    if (polled == null) {
      throw new QueryException(
          ErrorCode.UNKNOWN_HANDLE,
          "The query is complete, was cancelled, or was not polled for a minute");
    }
    return poll(id, polled);
  }

  /** The started query, which is the caller's from now on; or nothing if another has taken it. */
  Optional<Query> take(long id) {
    Polled polled = queries.get(id);
    if (polled == null || polled.taken.getAndSet(true)) {
      return Optional.empty();
    }
    Cancellation.current().onCancel(polled.query::cancel);
    if (polled.lastPollWasFinal) {
      queries.remove(id);
    }
    polled.started.join().map(FlightErrors::toFlight).ifPresent(Polls::fail);
    return Optional.of(polled.query);
  }

  void cancel(long id) {
    Polled polled = queries.get(id);
    if (polled != null) {
      // It stays listed, so that its poller hears why it ended.
      release(polled);
    }
  }

  void connectionClosed(Object connection) {
    dropIf(polled -> polled.origin.connection().equals(connection));
  }

  void enforce(ServerSettings limits) {
    Instant now = Instant.now();
    dropIf(polled -> polled.lastPoll.plus(KEPT_FOR).isBefore(now));
    for (Polled polled : queries.values()) {
      limits
          .queryTimeout()
          .filter(limit -> polled.start.plus(limit).isBefore(now))
          .ifPresent(limit -> polled.query.cancel(Call.pastQueryTimeout(limit)));
    }
  }

  @Override
  public void close() {
    dropIf(_ -> true);
  }

  private void run(Polled polled, Runnable afterEffect) {
    try {
      Query query = polled.query.start();
      if (polled.isForEffect) {
        verify(!query.next());
        afterEffect.run();
      } else {
        query.onFailure(() -> release(polled));
      }
      query.onReady(() -> polled.ready.complete(true));
      polled.started.complete(Optional.empty());
    } catch (RuntimeException | Error failure) {
      polled.started.complete(Optional.of(failure));
      polled.ready.complete(true);
    }
  }

  private PollInfo poll(long id, Polled polled) {
    polled.lastPoll = Instant.now();
    boolean isReady =
        Cancellation.await(
            polled
                .ready
                .copy()
                .completeOnTimeout(false, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS));
    if (!isReady) {
      // The ticket names the query, and only for its user.
      FlightDescriptor again =
          FlightDescriptor.command(polled.info.getEndpoints().getFirst().getTicket().getBytes());
      return new PollInfo(
          polled.info, again, polled.query.progress(), polled.lastPoll.plus(KEPT_FOR));
    }
    polled.lastPollWasFinal = true;
    Optional<Throwable> failure = polled.started.join().or(polled.query::failure);
    if (failure.isPresent() || polled.isForEffect || polled.taken.get()) {
      drop(id);
    }
    failure.map(FlightErrors::toFlight).ifPresent(Polls::fail);
    return complete(polled.info);
  }

  private void dropIf(Predicate<Polled> condition) {
    Maps.filterValues(queries, condition::test).keySet().forEach(this::drop);
  }

  private void drop(long id) {
    Polled polled = queries.remove(id);
    if (polled != null) {
      release(polled);
    }
  }

  private void release(Polled polled) {
    if (!polled.taken.getAndSet(true)) {
      polled.query.cancel(QueryException.cancelled());
      var _ = polled.started.thenRunAsync(polled.query::close, executor);
    }
  }

  private static void fail(RuntimeException failure) {
    throw failure;
  }
}
