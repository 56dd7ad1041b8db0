package dev.narrows.spark.execution;

import dev.narrows.spark.client.Figure;
import dev.narrows.spark.client.Request;
import dev.narrows.spark.client.RunSummary;
import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.client.ServerException;
import dev.narrows.spark.columns.BatchTooLarge;
import dev.narrows.spark.report.SavedPlans;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.translator.expression.Unsupported;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.TaskCompletionListener;

/** How a task runs a plan: the call ends with the task, and a kill of the task cancels it. */
public record PlanCall(
    List<DataType> types, int batchSize, SavedPlans savedPlans, Observer observer)
    implements Serializable {
  /** Is told, in the task, of each run whose result was read to its end. */
  public interface Observer extends Consumer<RunSummary>, Serializable {}

  private static final long POLL_MILLISECONDS = 20;

  /** Spark tells a killed task only by a flag, unless the user has asked for interrupts. */
  private static final ScheduledExecutorService WATCHER =
      org.apache.spark.util.ThreadUtils.newDaemonSingleThreadScheduledExecutor(
          "narrows-task-watcher");

  /**
   * The batches, each as the reader makes it. A failure of the server is a {@link NarrowsFailure}.
   */
  public <T> Iterator<T> run(Request request, TaskContext task, Function<RunningPlan, T> reader) {
    Request sent = request.withInputs(savedPlans.save(request.plan(), request.inputs(), task));
    RunningPlan running = translated(task, () -> Servers.client().start(sent, types, batchSize));
    Future<?> watch =
        WATCHER.scheduleWithFixedDelay(
            () -> {
              if (task.isInterrupted()) {
                running.cancel();
              }
            },
            POLL_MILLISECONDS,
            POLL_MILLISECONDS,
            TimeUnit.MILLISECONDS);
    task.addTaskCompletionListener(
        (TaskCompletionListener)
            ended -> {
              watch.cancel(false);
              running.close();
            });
    translated(task, running::sendInputs);
    return new Iterator<>() {
      private boolean isFetched;
      private boolean hasBatch = true;

      @Override
      public boolean hasNext() {
        if (!isFetched && hasBatch) {
          hasBatch = translated(task, running::next);
          isFetched = true;
          if (!hasBatch) {
            watch.cancel(false);
            report(running.summary(), task);
          }
        }
        return hasBatch;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        isFetched = false;
        return reader.apply(running);
      }
    };
  }

  /** The same call, of whose runs another is told too. */
  public PlanCall alsoTelling(Observer other) {
    return new PlanCall(types, batchSize, savedPlans, run -> observer.andThen(other).accept(run));
  }

  private void report(RunSummary run, TaskContext task) {
    TaskMetrics metrics = task.taskMetrics();
    metrics.inputMetrics().incBytesRead(run.total().getOrDefault(Figure.BYTES_READ, 0L));
    metrics.inputMetrics().incRecordsRead(run.total().getOrDefault(Figure.ROWS_READ, 0L));
    metrics.incDiskBytesSpilled(run.total().getOrDefault(Figure.SPILLED_BYTES, 0L));
    observer.accept(run);
  }

  /** Turns a failure of the server into a {@link NarrowsFailure}, unless the task was killed. */
  public static <T> T translated(TaskContext task, Supplier<T> step) {
    try {
      return step.get();
    } catch (ServerException failure) {
      task.killTaskIfInterrupted();
      throw new NarrowsFailure(failure.code(), failure.getMessage());
    } catch (Unsupported failure) {
      throw new NarrowsFailure("UNSUPPORTED", failure.getMessage());
    } catch (BatchTooLarge failure) {
      throw new NarrowsFailure("LIMIT_EXCEEDED", failure.getMessage());
    }
  }
}
