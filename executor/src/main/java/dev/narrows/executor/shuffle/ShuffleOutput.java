package dev.narrows.executor.shuffle;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where a query's rows go in place of a result.
 *
 * @param file must exist. It is never created, so none is left by a query that outlives its task.
 * @param keepsOrder whether each partition has its rows in the order of the result
 * @param onWritten is told once the file is complete
 */
public record ShuffleOutput(
    Path file, Routing routing, Codec codec, boolean keepsOrder, Consumer<Written> onWritten) {
  /**
   * What the file holds.
   *
   * @param lengths the bytes of each partition
   * @param loadedBytes what the rows take in memory
   */
  public record Written(List<Long> lengths, long rows, long loadedBytes) {}
}
