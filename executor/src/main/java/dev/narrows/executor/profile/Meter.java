package dev.narrows.executor.profile;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryGauge;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts of one operator in one run. Any worker may add to them. */
public final class Meter {
  /** For a run that is not profiled: it counts nothing. */
  public static final Meter OFF = new Meter(null);

  /** What is counted. {@link Work}, {@link Activity} and {@link Coverage} describe most. */
  public enum Count {
    ROWS,
    /** The rows that a scan's own filter was given. */
    ROWS_BEFORE_FILTER,
    ROWS_READ,
    NANOSECONDS,
    BYTES_READ,
    BYTES_SKIPPED,
    SPILLED_BYTES,
    RUNS,
    STOPS_AT_LIMIT,
    ROUNDS,
    SUBPLAN_RUNS,
    JOIN_FILTERS,
    TOP_N_FILTERS,
    BLOCKS,
    BLOCKS_READ,
    BLOCKS_PARTLY_CACHED,
    BLOCKS_CACHED,
    BLOCKS_COUNTED,
    BLOCKS_SKIPPED,
    FILES,
    FILES_USED,
    PARTITIONS,
    PARTITIONS_SKIPPED
  }

  private final List<LongAdder> counts =
      Stream.of(Count.values()).map(_ -> new LongAdder()).toList();
  private final MemoryGauge memory;

  Meter(@Nullable MemoryGauge wider) {
    memory = new MemoryGauge(wider);
  }

  public boolean isOn() {
    return !equals(OFF);
  }

  public void add(Count count, long amount) {
    if (isOn()) {
      adder(count).add(amount);
    }
  }

  /** A part of the budget that counts as this operator's. */
  public MemoryBudget partOf(MemoryBudget budget) {
    return isOn() ? budget.watchedPart(memory) : budget;
  }

  long get(Count count) {
    return adder(count).sum();
  }

  MemoryGauge memory() {
    return memory;
  }

  @SuppressWarnings("EnumOrdinal") // The list is made from the same constants.
  private LongAdder adder(Count count) {
    return counts.get(count.ordinal());
  }
}
