package dev.narrows.executor.profile;

/**
 * The time of a run by the clock.
 *
 * @param elapsedNanos from its start to its end, with any wait for its turn or for its reader
 * @param queuedNanos the part of that in which it waited for memory to start in
 * @param serialNanos the work that no number of workers could share: all planning between stages,
 *     and of each stage one morsel's part
 */
public record Timing(long elapsedNanos, long queuedNanos, long serialNanos) {}
