package dev.narrows.server.session;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.session.QuerySummary.State;
import dev.narrows.translator.sql.SqlException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement, from its planning to its last row. One thread at a time starts, reads and
 * closes it. Any thread may watch it or cancel it.
 */
public final class Query implements AutoCloseable {
  private static final int MOST_KEPT_CHARACTERS = 4_000;

  private final long id;
  private final String user;
  private final String text;
  private final Function<Query, Rows> work;
  private final Consumer<QuerySummary> onEnd;
  private final Instant start = Instant.now();
  private final long startNanos = System.nanoTime();
  private final Cancellation cancellation = new Cancellation();
  private final AtomicBoolean ended = new AtomicBoolean();
  private final AtomicLong rowCount = new AtomicLong();
  private volatile @Nullable QueryResult execution;
  private @Nullable Rows rows;

  Query(
      long id,
      String user,
      Statement statement,
      Function<Query, Rows> work,
      Consumer<QuerySummary> onEnd) {
    this.id = id;
    this.user = user;
    this.work = work;
    this.onEnd = onEnd;
    text =
        switch (statement) {
          case Statement.Sql(String sql) -> shortened(sql);
          case Statement.Substrait _ -> "(a Substrait plan)";
        };
  }

  /**
   * Returns once the rows can be asked for. From then on, the caller's cancellation is this query's
   * too. A query that fails to start needs no closing.
   */
  public Query start() {
    Cancellation.current().onCancel(this::cancel);
    rows = reporting(() -> cancellation.call(() -> work.apply(this)));
    return this;
  }

  /** Where {@link #next} puts the rows. */
  public VectorSchemaRoot batch() {
    return started().batch();
  }

  /** Waits for the next batch. False means that the result is complete. */
  public boolean next() {
    boolean hasMore = reporting(started().next()::getAsBoolean);
    if (hasMore) {
      count(batch().getRowCount());
    } else {
      end(null);
    }
    return hasMore;
  }

  /** The rows that it has given, or has put in a table. */
  public long rowCount() {
    return rowCount.get();
  }

  /** From 0 to 1. */
  public double progress() {
    QueryResult watched = execution;
    return watched == null ? 0 : watched.progress();
  }

  /** Why a started query has failed, if it has by now. */
  public Optional<QueryException> failure() {
    return Optional.ofNullable(execution).flatMap(QueryResult::failure);
  }

  /** The listener runs once a started query gets no further until its rows are read. */
  public void onReady(Runnable listener) {
    Optional.ofNullable(execution).ifPresentOrElse(watched -> watched.onReady(listener), listener);
  }

  /** The listener runs once a started query can only fail, even if nobody is reading. */
  public void onFailure(Runnable listener) {
    Optional.ofNullable(execution).ifPresent(watched -> watched.onFailure(listener));
  }

  public void cancel(QueryException reason) {
    cancellation.cancel(reason);
  }

  /** For the work: this is the execution whose progress counts. */
  public QueryResult watch(QueryResult result) {
    execution = result;
    return result;
  }

  @Override
  public void close() {
    if (!ended.get()) {
      end(failure().orElseGet(QueryException::cancelled));
    }
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }

  String user() {
    return user;
  }

  void count(long moreRows) {
    rowCount.addAndGet(moreRows);
  }

  QuerySummary summary() {
    return summary(State.RUNNING, "", "");
  }

  /** Enters it in the history, the first time. */
  void end(@Nullable Throwable failure) {
    if (ended.getAndSet(true)) {
      return;
    }
    onEnd.accept(
        switch (failure) {
          case null -> summary(State.FINISHED, "", "");
          case SqlException sql -> summary(State.FAILED, sql.kind().name(), sql.getMessage());
          default -> {
            QueryException error = QueryException.of(failure);
            State state = error.code() == ErrorCode.CANCELLED ? State.CANCELLED : State.FAILED;
            yield summary(state, error.code().name(), error.getMessage());
          }
        });
  }

  private QuerySummary summary(State state, String errorCode, @Nullable String error) {
    return new QuerySummary(
        id,
        user,
        text,
        state,
        start,
        Duration.ofNanos(System.nanoTime() - startNanos),
        rowCount(),
        state == State.RUNNING ? progress() : 1,
        errorCode,
        shortened(Strings.nullToEmpty(error)));
  }

  private <T> T reporting(Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | Error failure) {
      end(failure);
      throw failure;
    }
  }

  private Rows started() {
    return Objects.requireNonNull(rows, "The query is not started, or is closed");
  }

  private static String shortened(String text) {
    return Ascii.truncate(text, MOST_KEPT_CHARACTERS, "...");
  }
}
