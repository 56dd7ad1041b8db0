package dev.narrows.executor.pipeline;

import dev.narrows.executor.profile.Meter;

/**
 * Marks where one operator of a profiled run hands its rows to another. A driver keeps the accounts
 * itself, since a step of its own would cost several times as much.
 */
record Boundary(Meter producer, Meter consumer) implements Transform {
  @Override
  public Processor newProcessor(Worker worker) {
    return input -> input;
  }
}
