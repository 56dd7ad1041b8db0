package dev.narrows.executor.pipeline;

import dev.narrows.executor.error.Cancellation;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A part of a query's work. Stages run one after another, each on as many workers as it can use.
 */
public sealed interface Stage {
  /**
   * Up to {@code width} tasks that share the work among themselves.
   *
   * @param fractionDone for any thread to ask; null if the stage does not count towards progress
   */
  record Parallel(int width, Function<Worker, Task> tasks, @Nullable DoubleSupplier fractionDone)
      implements Stage {
    public Parallel(int width, Function<Worker, Task> tasks) {
      this(width, tasks, null);
    }
  }

  /** Stages that stand for a fraction of the progress that is left in the portion around them. */
  record Portion(double fraction, List<Stage> stages) implements Stage {}

  /** A short step that looks at what earlier stages found, and gives the stages that come next. */
  record Deferred(Supplier<List<Stage>> stages) implements Stage {}

  /** Does all the work on this thread. No task may block. */
  default void runAlone(Worker worker) {
    switch (this) {
      case Deferred deferred -> deferred.stages().get().forEach(stage -> stage.runAlone(worker));
      case Portion portion -> portion.stages().forEach(stage -> stage.runAlone(worker));
      case Parallel parallel when parallel.width() > 0 -> {
        try (Task task = parallel.tasks().apply(worker)) {
          while (task.step()) {
            Cancellation.check();
          }
        }
      }
      case Parallel _ -> {}
    }
  }

  static Stage run(Runnable action) {
    return new Deferred(
        () -> {
          action.run();
          return List.of();
        });
  }

  /** Gives each index below the count to one worker's action. */
  static Stage forEach(int count, Function<Worker, IntConsumer> actions) {
    AtomicInteger next = new AtomicInteger();
    return new Parallel(
        count,
        worker -> {
          IntConsumer action = actions.apply(worker);
          return () -> {
            int index = next.getAndIncrement();
            if (index < count) {
              action.accept(index);
            }
            return index < count;
          };
        });
  }
}
