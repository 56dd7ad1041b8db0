package dev.narrows.executor.profile;

/**
 * How an operator came to its rows. Without this they can mislead.
 *
 * @param runs none if its rows were never needed; several in the step of a recursion
 * @param stoppedByLimit whether a limit above it had all its rows, so that it may have had more
 * @param rounds those of a recursion's step, the last of which may have found nothing
 * @param ranSubplan whether it is the one use of a shared subplan that ran it and kept its rows
 * @param filteredByJoin whether it was given the keys of a join to filter by
 * @param filteredByTopN whether it was given the bound of a top-N to filter by
 */
public record Activity(
    long runs,
    boolean stoppedByLimit,
    long rounds,
    boolean ranSubplan,
    boolean filteredByJoin,
    boolean filteredByTopN) {
  static Activity of(Meter meter) {
    return new Activity(
        meter.get(Meter.Count.RUNS),
        meter.get(Meter.Count.STOPS_AT_LIMIT) > 0,
        meter.get(Meter.Count.ROUNDS),
        meter.get(Meter.Count.SUBPLAN_RUNS) > 0,
        meter.get(Meter.Count.JOIN_FILTERS) > 0,
        meter.get(Meter.Count.TOP_N_FILTERS) > 0);
  }
}
