package dev.narrows.cli;

import java.time.Duration;

/** Tells from its processor time whether the process that started this one is at work. */
final class ParentActivity {
  static final Duration BETWEEN_READINGS = Duration.ofMillis(250);

  /** A JVM that waits still uses a little of a processor. */
  private static final double MOST_IDLE_LOAD = 0.15;

  private long readAtNanos = System.nanoTime();
  private long usedNanos = usedNanos();
  private long busyAtNanos = readAtNanos;

  synchronized boolean isIdleFor(Duration time) {
    long now = System.nanoTime();
    if (now - readAtNanos >= BETWEEN_READINGS.toNanos()) {
      long used = usedNanos();
      if (used - usedNanos > MOST_IDLE_LOAD * (double) (now - readAtNanos)) {
        busyAtNanos = now;
      }
      readAtNanos = now;
      usedNanos = used;
    }
    return now - busyAtNanos >= time.toNanos();
  }

  private static long usedNanos() {
    return ProcessHandle.current()
        .parent()
        .flatMap(parent -> parent.info().totalCpuDuration())
        .map(Duration::toNanos)
        .orElse(0L);
  }
}
