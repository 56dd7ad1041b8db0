package dev.narrows.executor.listing;

import dev.narrows.executor.format.delta.DeltaFile;
import dev.narrows.executor.plan.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A regular file that a query may read.
 *
 * @param partitions the names of the {@code key=value} folders by which the file was reached
 * @param location what the file was found for
 * @param logged what its table's log says of it, if it is of a Delta table
 */
public record FoundFile(
    FileAddress address,
    FileVersion version,
    List<String> partitions,
    Location location,
    @Nullable DeltaFile logged) {
  public boolean isInPartition() {
    return !partitions.isEmpty() || (logged != null && !logged.partitionValues().isEmpty());
  }
}
