package dev.narrows.executor.memory;

import org.jspecify.annotations.Nullable;

/** The most that some budgets of one tree have held together. They change it under their lock. */
public final class MemoryGauge {
  private final @Nullable MemoryGauge wider;
  private long bytes;
  private volatile long peakBytes;

  /** The wider gauge counts these budgets too. */
  public MemoryGauge(@Nullable MemoryGauge wider) {
    this.wider = wider;
  }

  public long peakBytes() {
    return peakBytes;
  }

  void add(long change) {
    bytes += change;
    if (bytes > peakBytes) {
      peakBytes = bytes;
    }
    if (wider != null) {
      wider.add(change);
    }
  }
}
