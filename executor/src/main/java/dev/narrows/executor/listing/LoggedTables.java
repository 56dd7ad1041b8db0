package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses whatever lies in a table whose log says which files and rows count. Its files alone would
 * bring back rows that were deleted, or never committed.
 */
final class LoggedTables {
  static final String DELTA_LOG = "_delta_log";

  private static final String ICEBERG_LOG = "metadata";
  private static final List<String> ICEBERG_ENDINGS =
      List.of(".metadata.json", ".metadata.json.gz");

  private static final Map<String, String> LOGS =
      Map.of(
          DELTA_LOG,
          "a Delta Lake table, which is read only by its own folder, as with delta_scan",
          ".hoodie",
          "a Hudi table, which is not supported",
          ".hoodie_partition_metadata",
          "a Hudi table, which is not supported",
          "_spark_metadata",
          "a table of Spark's streaming, which is not supported",
          ICEBERG_LOG,
          "an Iceberg table, which is not supported");

  private final Storage storage;
  private final Set<FileAddress> plainFolders;

  /** The set has the folders that have passed, and gains those that pass here. */
  LoggedTables(Storage storage, Set<FileAddress> plainFolders) {
    this.plainFolders = plainFolders;
    this.storage = storage;
  }

  /** Checks the folders that the place lies in, and those that it was reached through. */
  void refuse(Place place) {
    for (Place step = place; step != null; step = step.parent()) {
      FileAddress folder = step.isFolder() ? step.address() : step.address().parent();
      List<FileAddress> passed = new ArrayList<>();
      for (; folder != null && !plainFolders.contains(folder); folder = folder.parent()) {
        refuse(folder, place);
        passed.add(folder);
      }
      plainFolders.addAll(passed);
    }
  }

  private void refuse(FileAddress folder, Place place) {
    for (String log : new TreeSet<>(storage.namesAmong(folder, LOGS.keySet()))) {
      if (!log.equals(ICEBERG_LOG) || holdsIcebergMetadata(folder.resolve(log), place)) {
        throw new QueryException(
            ErrorCode.UNSUPPORTED,
            "'%s' is %s%s. Its files alone may hold rows that are not in the table."
                .formatted(
                    place.spelling(), folder.equals(place.address()) ? "" : "in ", LOGS.get(log)));
      }
    }
  }

  private boolean holdsIcebergMetadata(FileAddress folder, Place place) {
    try {
      return storage.hasFileEnding(folder, ICEBERG_ENDINGS);
    } catch (IOException e) {
      throw FileErrors.unreadable(place.spelling(), e);
    }
  }
}
