package dev.narrows.executor;

/**
 * How one query runs.
 *
 * @param mostBatchRows the most rows in a batch of its result
 * @param urgent whether it starts without waiting in the queue. That is for a client which holds up
 *     other queries while it waits, and which limits how many it runs by itself.
 * @param profiled whether its result has a {@link QueryResult#profile}
 */
public record RunSettings(int mostBatchRows, boolean urgent, boolean profiled) {
  public static final RunSettings USUAL = new RunSettings(Integer.MAX_VALUE, false, false);

  RunSettings withProfile() {
    return new RunSettings(mostBatchRows, urgent, true);
  }
}
