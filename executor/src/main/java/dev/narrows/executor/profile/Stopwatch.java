package dev.narrows.executor.profile;

/** Divides one worker's time among meters. It never reads the clock while they are all off. */
public final class Stopwatch {
  private Meter running = Meter.OFF;
  private long sinceNanos;

  public Meter running() {
    return running;
  }

  /** Returns the meter that ran until now. */
  public Meter switchTo(Meter next) {
    Meter last = running;
    if (!next.equals(last)) {
      long now = System.nanoTime();
      last.add(Meter.Count.NANOSECONDS, now - sinceNanos);
      running = next;
      sinceNanos = now;
    }
    return last;
  }
}
