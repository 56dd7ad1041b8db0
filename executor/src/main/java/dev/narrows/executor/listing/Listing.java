package dev.narrows.executor.listing;

import dev.narrows.executor.format.delta.DeltaColumns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of a table.
 *
 * @param logged the columns that its log gives it, if it is a Delta table. That may have no files.
 */
public record Listing(List<FoundFile> files, @Nullable DeltaColumns logged) {
  public Listing(List<FoundFile> files) {
    this(files, null);
  }
}
