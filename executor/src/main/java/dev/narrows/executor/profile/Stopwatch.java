package dev.narrows.executor.profile;

/** Divides one worker's time among meters. No switch reads the clock while they are all off. */
public final class Stopwatch {
  private Meter running = Meter.OFF;
  private long lastReading;

  /** The running meter's time up to the last reading, which it has yet to be given. */
  private long owedNanos;

  public Meter running() {
    return running;
  }

  /** Reads the clock, and returns what it shows. */
  public long read() {
    long now = System.nanoTime();
    owedNanos += now - lastReading;
    lastReading = now;
    return now;
  }

  /** Returns the meter that ran until now. */
  public Meter switchTo(Meter next) {
    Meter last = running;
    if (!next.equals(last)) {
      var _ = read();
      switchAtLastReading(next);
    }
    return last;
  }

  /** Spares a reading, where little has been done since the last. */
  public void switchAtLastReading(Meter next) {
    if (!next.equals(running)) {
      running.add(Meter.Count.NANOSECONDS, owedNanos);
      owedNanos = 0;
      running = next;
    }
  }
}
