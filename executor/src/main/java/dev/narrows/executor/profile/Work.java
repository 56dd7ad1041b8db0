package dev.narrows.executor.profile;

import dev.narrows.executor.memory.MemoryGauge;
import java.util.Collection;

/**
 * The cost of some operators.
 *
 * @param nanoseconds the time of all workers together
 * @param rowsRead the rows of files that neither partitions, statistics nor page indexes ruled out
 * @param bytesRead from files, and so not from the cache
 * @param bytesSkipped the stored bytes of a scan's columns that filters made it needless to read
 */
public record Work(
    long nanoseconds,
    long rowsRead,
    long bytesRead,
    long bytesSkipped,
    long peakMemoryBytes,
    long spilledBytes) {
  /** Peaks need not coincide, so the meters' common one is given. */
  static Work of(Collection<Meter> meters, MemoryGauge memory) {
    return new Work(
        sum(meters, Meter.Count.NANOSECONDS),
        sum(meters, Meter.Count.ROWS_READ),
        sum(meters, Meter.Count.BYTES_READ),
        sum(meters, Meter.Count.BYTES_SKIPPED),
        memory.peakBytes(),
        sum(meters, Meter.Count.SPILLED_BYTES));
  }

  private static long sum(Collection<Meter> meters, Meter.Count count) {
    return meters.stream().mapToLong(meter -> meter.get(count)).sum();
  }
}
