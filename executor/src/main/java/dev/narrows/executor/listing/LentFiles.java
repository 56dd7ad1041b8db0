package dev.narrows.executor.listing;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.SparkFiles;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/**
 * Finds those of Spark's files that its executor reads for us. Every search asks for every file,
 * which is what keeps a cached footer or column from being stale, or from outliving a permission.
 */
final class LentFiles {
  /** A request is all waiting, so more are under way than there are processors. */
  private static final int CONCURRENT_REQUESTS = 16;

  private LentFiles() {}

  static Map<SparkFiles.Split, FoundFile> find(
      @Nullable Function<String, FileStore> lender, SparkFiles files) {
    Map<String, List<SparkFiles.Split>> byFile =
        files.splits().stream()
            .distinct()
            .filter(split -> !files.folders().get(split.folder()).isLocal())
            .collect(
                Collectors.groupingBy(
                    split -> files.folders().get(split.folder()).path() + split.fileName()));
    if (byFile.isEmpty()) {
      return Map.of();
    }
    if (lender == null) {
      throw new QueryException(
          ErrorCode.PERMISSION_DENIED,
          "Only the server that a Spark executor has started reads files that are not local, such"
              + " as "
              + byFile.keySet().iterator().next());
    }
    FileStore store = lender.apply(files.handle());
    Cancellation cancellation = Cancellation.current();
    return byFile.entrySet().stream()
        .gather(
            Gatherers.mapConcurrent(
                CONCURRENT_REQUESTS,
                file -> cancellation.call(() -> find(store, file.getKey(), file.getValue()))))
        .flatMap(found -> found.entrySet().stream())
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static Map<SparkFiles.Split, FoundFile> find(
      FileStore store, String uri, List<SparkFiles.Split> splits) {
    Cancellation.check();
    FileAddress address = new FileAddress.InStore(store, uri);
    FileVersion version = version(store, uri);
    return splits.stream()
        .collect(
            Collectors.toMap(
                split -> split, split -> ListedFiles.asListed(address, uri, version, split)));
  }

  private static @Nullable FileVersion version(FileStore store, String uri) {
    try {
      return store.version(uri);
    } catch (NoSuchFileException _) {
      return null;
    } catch (IOException failure) {
      throw FileErrors.unreadable(uri, failure);
    }
  }
}
