package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.plan.Location;
import java.nio.file.FileSystemException;
import java.util.stream.IntStream;

/** A file of a table, and what came of reading its footer. */
sealed interface TableFile {
  FoundFile found();

  record Opened(FoundFile found, DataFile file) implements TableFile {
    /** The slices in the location's range of bytes. Ranges that adjoin share out all the slices. */
    IntStream slices() {
      Location range = found.location();
      FileContents contents = file.contents();
      IntStream all = IntStream.range(0, contents.slices().size());
      return range.start() == 0 && range.end() >= found.version().size()
          ? all
          : all.filter(slice -> range.contains(contents.position(slice)));
    }
  }

  /** It fails the queries that cannot rule out its partition. */
  record Unreadable(FoundFile found, QueryException failure) implements TableFile {
    /** Whether the fault was not in the file's bytes, so that another try may succeed. */
    boolean mayRecover() {
      return failure.code() == ErrorCode.FILE_CHANGED
          || failure.code() == ErrorCode.OUT_OF_MEMORY
          || failure.getCause() instanceof FileSystemException;
    }
  }
}
