package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Folders and files, as one search steps through them. It lists none that is not permitted, and
 * outside what is permitted no step fails in a way that depends on what is there.
 */
sealed interface Storage permits Disk, Buckets {
  int MAX_NAMES = 2_000_000;

  /** Where an absolute path starts. */
  Place root();

  /** Takes one step of a path as it is written. */
  Place step(Place from, String name);

  /** Ends a path. Until then, a storage need not have looked at what a step has led to. */
  Place arrive(Place place);

  /** Whether a name that has wildcards exists just as it is written, as far as may be known. */
  boolean hasLiteral(Place folder, String name);

  /** Where the entries with fitting names lead, in name order. */
  List<Place> children(Place folder, Predicate<String> fits);

  /** Says that all that lies under the folders is about to be listed. */
  default void expectAll(List<Place> folders) {}

  /** Which of the names a folder has. It may be one that is not permitted. */
  List<String> namesAmong(FileAddress folder, Set<String> names);

  /** Whether a folder that may not be permitted has a file with one of the endings. */
  boolean hasFileEnding(FileAddress folder, List<String> endings) throws IOException;

  static void requireFew(long names) {
    if (names > MAX_NAMES) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "Finding a table's files means looking at more than %,d names".formatted(MAX_NAMES));
    }
  }
}
