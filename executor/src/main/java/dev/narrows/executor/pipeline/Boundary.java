package dev.narrows.executor.pipeline;

import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Stopwatch;
import dev.narrows.executor.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Stands between two operators of a profiled run: it counts rows, and moves the worker's stopwatch.
 */
record Boundary(Meter producer, Meter consumer) implements Transform {
  @Override
  public Processor newProcessor(Worker worker) {
    Stopwatch stopwatch = worker.stopwatch();
    return new Processor() {
      @Override
      public Batch process(Batch input) {
        producer.add(Meter.Count.ROWS, input.size());
        stopwatch.switchTo(consumer);
        return input;
      }

      @Override
      public @Nullable Batch more() {
        stopwatch.switchTo(producer);
        return null;
      }

      // The steps are told in their order, so this leaves the sink's meter running.
      @Override
      public void endMorsel() {
        stopwatch.switchTo(consumer);
      }
    };
  }
}
