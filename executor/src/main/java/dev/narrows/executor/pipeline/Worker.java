package dev.narrows.executor.pipeline;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Stopwatch;
import dev.narrows.executor.vector.Batch;

/**
 * What one of a pipeline's parallel instances gives its operators. An instance may move between
 * threads, but is never on two at once.
 *
 * @param memory for scratch space: closed when the instance ends, however it ends
 * @param batchRows the most rows in a batch; {@link Batch#MAX_ROWS} except in tests
 * @param stopwatch while a task is made, it runs for the operator whose stage this is
 */
public record Worker(MemoryBudget memory, int batchRows, Stopwatch stopwatch) {
  /** A worker whose time is not measured. */
  public Worker(MemoryBudget memory, int batchRows) {
    this(memory, batchRows, new Stopwatch());
  }

  /** This worker, with scratch space that counts as another operator's. */
  Worker chargedTo(Meter meter) {
    return new Worker(meter.partOf(memory.parent()), batchRows, stopwatch);
  }
}
