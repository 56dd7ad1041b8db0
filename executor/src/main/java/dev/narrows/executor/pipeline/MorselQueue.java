package dev.narrows.executor.pipeline;

import com.google.common.util.concurrent.AtomicDouble;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Hands the morsels of one source to the workers, in order. */
final class MorselQueue {
  static final int NONE = -1;

  private final int count;
  private final AtomicLong sequence;
  private final List<AtomicDouble> tallies = new ArrayList<>();
  private int next;

  MorselQueue(int count, AtomicLong sequence) {
    this.count = count;
    this.sequence = sequence;
  }

  /** Where one worker notes how many morsels it has done. Each has its own, so none waits. */
  synchronized AtomicDouble newTally() {
    AtomicDouble tally = new AtomicDouble();
    tallies.add(tally);
    return tally;
  }

  synchronized double fractionDone() {
    return tallies.stream().mapToDouble(AtomicDouble::get).sum() / count;
  }

  /** Takes a morsel and announces it to the steps, before any later one is announced to others. */
  synchronized int take(List<Step> steps) {
    if (next == count) {
      return NONE;
    }
    long number = sequence.getAndIncrement();
    for (Step step : steps) {
      step.beginMorsel(number);
    }
    return next++;
  }
}
