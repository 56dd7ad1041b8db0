package dev.narrows.executor.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How far a run has come, from 0 to 1. Stages are planned as it goes, so no total is known: each
 * portion gets a fraction of what is left of the one around it, and a pipeline gets all that is
 * left of its own.
 */
final class Progress {
  /** Where the portions end that the run is in, innermost first. */
  private final Deque<Double> ends = new ArrayDeque<>();

  /** Where the running stage began. */
  private double position;

  private @Nullable DoubleSupplier running;
  private double highest;

  synchronized void enter(double fraction) {
    ends.push(position + fraction * (end() - position));
  }

  synchronized void leave() {
    position = ends.pop();
  }

  synchronized void begin(Stage.Parallel stage) {
    running = stage.fractionDone();
  }

  synchronized void endStage() {
    if (running != null) {
      position = end();
      running = null;
    }
  }

  synchronized double read() {
    double inStage = running == null ? 0 : running.getAsDouble() * (end() - position);
    highest = Math.max(highest, position + inStage);
    return highest;
  }

  private double end() {
    return ends.isEmpty() ? 1 : ends.getFirst();
  }
}
