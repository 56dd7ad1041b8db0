package dev.narrows.executor;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.operator.result.ResultSink;
import dev.narrows.executor.pipeline.Execution;
import dev.narrows.executor.profile.Profiler;
import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.report.Report;
import dev.narrows.executor.spill.Workspace;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * A running query and its rows. The query pauses when its reader falls behind. One thread reads and
 * closes it; any thread may cancel it.
 */
public final class QueryResult implements AutoCloseable {
  private final Engine engine;
  private final CompiledPlan plan;
  private final Execution execution;
  private final CompletableFuture<?> stopped;
  private final ResultSink sink;
  private final Workspace workspace;
  private final Profiler profiler;
  private final VectorSchemaRoot batch;
  private final CompletableFuture<Void> failed = new CompletableFuture<>();

  QueryResult(
      Engine engine,
      CompiledPlan plan,
      Execution execution,
      CompletableFuture<?> stopped,
      ResultSink sink,
      Workspace workspace,
      Profiler profiler,
      VectorSchemaRoot batch) {
    this.engine = engine;
    this.plan = plan;
    this.execution = execution;
    this.stopped = stopped;
    this.sink = sink;
    this.workspace = workspace;
    this.profiler = profiler;
    this.batch = batch;
    var _ =
        stopped.exceptionally(
            _ -> {
              failed.complete(null);
              return null;
            });
  }

  /**
   * Where {@link #next} puts the rows: always the same object, but with new buffers each time, so
   * that buffers which the reader has retained never change.
   */
  public VectorSchemaRoot batch() {
    return batch;
  }

  /**
   * Waits for the next batch, which is never empty. False means that the result is complete.
   *
   * @throws QueryException if the query failed or was cancelled, even after some rows
   */
  public boolean next() {
    return sink.next(batch);
  }

  /** What each operator gave and took, if the run is profiled. It waits for the query to end. */
  public Optional<QueryProfile> profile() {
    awaitWorkers();
    return PlanningThread.call(profiler::profile);
  }

  /**
   * The profile of a {@link PreparedQuery#profiled} query, for people to read. It waits for the
   * query to end, so read the rows first.
   */
  public Analysis analysis() {
    QueryProfile profile =
        profile().orElseThrow(() -> new IllegalStateException("The query is not profiled"));
    Report.Run run =
        new Report.Run(profile, execution.timing(), !stopped.isCompletedExceptionally());
    return new Analysis(PlanningThread.call(() -> Report.of(plan.query(), plan.dialect(), run)));
  }

  /**
   * A guess at the part of the work that is done, from 0 to 1. It never goes back, and is 1 only
   * once the query has ended, in any way. Any thread may ask.
   */
  public double progress() {
    return execution.progress();
  }

  /** Stops the query soon, without waiting for it. */
  public void cancel() {
    cancel(QueryException.cancelled());
  }

  /** The listener runs once {@link #next} can only fail, even if nobody is reading. */
  public void onFailure(Runnable listener) {
    var _ = failed.thenRun(listener);
  }

  /** Why the query has failed, if it has by now. */
  public Optional<QueryException> failure() {
    return stopped.isCompletedExceptionally()
        ? Optional.of(QueryException.of(stopped.exceptionNow()))
        : Optional.empty();
  }

  /** The listener runs once no worker touches the query any more, though rows may be unread. */
  public void onEnd(Runnable listener) {
    var _ = stopped.whenComplete((_, _) -> listener.run());
  }

  /**
   * The listener runs once nothing more happens until somebody reads: the query has ended, in any
   * way, or has paused for the first time because of its unread rows. It may run on a worker, and
   * so must not wait.
   */
  public void onReady(Runnable listener) {
    var _ = CompletableFuture.anyOf(stopped, sink.filled()).whenComplete((_, _) -> listener.run());
  }

  void cancel(QueryException reason) {
    execution.cancel(reason);
    sink.end(reason);
    failed.complete(null);
  }

  /** Stops the query if it is still running, and frees all its memory. */
  @Override
  public void close() {
    cancel();
    awaitWorkers();
    batch.close();
    sink.close();
    workspace.close();
    engine.forget(this);
  }

  void awaitWorkers() {
    // A failure is for next() to report.
    stopped.exceptionally(_ -> null).join();
  }
}
