package dev.narrows.executor.pipeline;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.error.Tripwire;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Stopwatch;
import dev.narrows.executor.profile.Timing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a query's stages on the worker pool. */
public final class Execution {
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /** The most progress that a run shows before it has ended. */
  private static final double NEARLY_DONE = 0.99;

  private final WorkerPool pool;
  private final MemoryShare memory;
  private final int batchRows;

  /** Gives the meter of the operator whose stages are running. */
  private final Supplier<Meter> meters;

  /** Stops the long steps, which plan or sample as they go. */
  private final Cancellation cancellation = new Cancellation();

  private final AtomicLong servedNanos = new AtomicLong();
  private final AtomicLong serialNanos = new AtomicLong();
  private final Deque<Stage> stages = new ArrayDeque<>();
  private final Progress progress = new Progress();

  private final CompletableFuture<Void> done = new CompletableFuture<>();

  /** Completed by the first failure, which also wakes the blocked tasks. */
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();

  private volatile long startNanos;
  private volatile boolean wasQueued;
  private volatile long admittedNanos;
  private volatile long endNanos;

  public Execution(WorkerPool pool, MemoryShare memory, int batchRows, Supplier<Meter> meters) {
    this.meters = meters;
    this.pool = pool;
    this.memory = memory;
    this.batchRows = batchRows;
  }

  /**
   * Starts when the query is admitted. The future completes, normally or with the failure, when no
   * worker touches the query any more.
   */
  public CompletableFuture<Void> start(List<Stage> work) {
    stages.addAll(work);
    startNanos = System.nanoTime();
    wasQueued = !memory.admitted().isDone();
    var _ = CompletableFuture.anyOf(memory.admitted(), failure).thenRun(this::begin);
    return done;
  }

  /** For a run that has ended. */
  public Timing timing() {
    return new Timing(
        endNanos - startNanos, wasQueued ? admittedNanos - startNanos : 0, serialNanos.get());
  }

  /** From 0 to 1, which it reaches when the run has ended in any way. It never goes back. */
  public double progress() {
    return done.isDone() ? 1 : NEARLY_DONE * progress.read();
  }

  public void cancel(QueryException reason) {
    fail(reason);
    cancellation.cancel(reason);
  }

  private void begin() {
    admittedNanos = System.nanoTime();
    submit(this::advance);
  }

  private void submit(Runnable slice) {
    pool.submit(() -> serve(slice), failure.isDone() ? 0 : servedNanos.get());
  }

  private void serve(Runnable slice) {
    long start = System.nanoTime();
    cancellation.run(slice);
    if (servedNanos.addAndGet(System.nanoTime() - start) > WorkerPool.LONG_QUERY_NANOS) {
      memory.turnOutLong();
    }
  }

  private void fail(Throwable cause) {
    failure.complete(cause);
  }

  /** Starts the next stage with parallel work. Runs only while no task does. */
  private void advance() {
    try {
      if (!failure.isDone()) {
        progress.endStage();
      }
      while (!failure.isDone() && !stages.isEmpty()) {
        switch (stages.removeFirst()) {
          case Stage.Deferred deferred -> plan(deferred).reversed().forEach(stages::addFirst);
          case Stage.Portion portion -> {
            progress.enter(portion.fraction());
            stages.addFirst(Stage.run(progress::leave));
            portion.stages().reversed().forEach(stages::addFirst);
          }
          case Stage.Parallel parallel when parallel.width() > 0 -> {
            progress.begin(parallel);
            new Team(parallel).recruit();
            return;
          }
          case Stage.Parallel _ -> {}
        }
      }
    } catch (Throwable cause) {
      fail(cause);
    }
    stages.clear();
    memory.leave();
    endNanos = System.nanoTime();
    if (failure.isDone()) {
      done.completeExceptionally(failure.join());
    } else {
      done.complete(null);
    }
  }

  private List<Stage> plan(Stage.Deferred deferred) {
    Stopwatch stopwatch = new Stopwatch();
    stopwatch.switchTo(meters.get());
    long start = System.nanoTime();
    List<Stage> next = deferred.stages().get();
    serialNanos.addAndGet(System.nanoTime() - start);
    stopwatch.switchTo(Meter.OFF);
    return next;
  }

  /**
   * The workers of one stage. It starts with as many as memory allows, and grows when that does.
   */
  private final class Team {
    private final Stage.Parallel stage;
    private int vacancies;
    private int running;

    Team(Stage.Parallel stage) {
      this.stage = stage;
      vacancies = Math.min(stage.width(), pool.threads());
    }

    void recruit() {
      while (enlist()) {
        submit(new TaskRunner(this));
      }
    }

    /** Says whether the stage has ended. One task ends only when no work is left to hand out. */
    synchronized boolean dismiss() {
      vacancies = 0;
      memory.removeWorker();
      return --running == 0;
    }

    private synchronized boolean enlist() {
      if (vacancies == 0 || !memory.addWorker()) {
        return false;
      }
      vacancies--;
      running++;
      return true;
    }
  }

  /** Runs one task a slice at a time, and starts the next stage if it is the last to end. */
  private final class TaskRunner implements Runnable {
    private final Team team;
    private final MemoryBudget scratch = memory.budget().child("a pipeline");
    private final Stopwatch stopwatch = new Stopwatch();

    /** The meter that ran when the last slice ended. */
    private Meter meter = meters.get();

    private @Nullable Task task;
    private long sliceStartNanos;

    TaskRunner(Team team) {
      this.team = team;
    }

    @Override
    public void run() {
      try {
        if (runSlice()) {
          return;
        }
      } catch (Throwable cause) {
        fail(cause);
      }
      end();
    }

    /** True if the task has arranged to go on later. */
    private boolean runSlice() {
      stopwatch.switchTo(meter);
      sliceStartNanos = System.nanoTime();
      long deadline = sliceStartNanos + SLICE_NANOS;
      while (!failure.isDone()) {
        CompletableFuture<?> blocked = task == null ? null : task.blocked();
        if (blocked != null) { // This query may be the one that others were held back for.
          memory.reconsider();
        } else {
          blocked = memory.heldBack();
        }
        if (blocked != null) {
          pause();
          var _ = CompletableFuture.anyOf(blocked, failure).whenComplete((_, _) -> submit(this));
          return true;
        }
        if (task == null) {
          task = team.stage.tasks().apply(new Worker(meter.partOf(scratch), batchRows, stopwatch));
        } else if (Tripwire.BATCH.isTripped()) {
          cancel(QueryException.cancelled());
        } else if (!task.step()) {
          return false;
        }
        if (stopwatch.read() - deadline > 0) {
          memory.reconsider();
          team.recruit();
          pause();
          submit(this);
          return true;
        }
      }
      return false;
    }

    private void pause() {
      meter = stopwatch.switchTo(Meter.OFF);
      serialNanos.addAndGet((System.nanoTime() - sliceStartNanos) / team.stage.width());
    }

    private void end() {
      pause();
      try (scratch) {
        if (task != null) {
          task.close();
        }
      } catch (Throwable cause) {
        fail(cause);
      }
      if (team.dismiss()) {
        advance();
      }
    }
  }
}
