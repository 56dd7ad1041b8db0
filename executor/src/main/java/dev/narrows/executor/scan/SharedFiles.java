package dev.narrows.executor.scan;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.delta.DeltaFile;
import dev.narrows.executor.listing.FileAddress;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.plan.SparkRules;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The files whose footers have been read. Tables that overlap share them, and so share their cached
 * columns. A file is kept for as long as a table has it. To be read by other rules is to be another
 * file.
 */
final class SharedFiles {
  private record Key(
      FileAddress address,
      FileVersion version,
      @Nullable SparkRules rules,
      FileOptions options,
      @Nullable DeltaFile logged) {}

  private static final class Shared {
    final DataFile file;

    int users;

    Shared(DataFile file) {
      this.file = file;
    }
  }

  private final ColumnCache cache;
  private final FetchedBlocks fetched;
  private final MemoryBudget memory;
  private final Map<Key, Shared> files = new HashMap<>();

  SharedFiles(ColumnCache cache, FetchedBlocks fetched, MemoryBudget memory) {
    this.fetched = fetched;
    this.cache = cache;
    this.memory = memory;
  }

  /** Reads the new footers in parallel. A file that cannot be read comes with its failure. */
  List<TableFile> acquire(List<FoundFile> found, @Nullable SparkRules rules) {
    TableFile[] acquired = new TableFile[found.size()];
    AtomicReference<@Nullable QueryException> stop = new AtomicReference<>();
    Cancellation cancellation = Cancellation.current();
    IntStream.range(0, found.size())
        .parallel()
        .filter(_ -> stop.get() == null)
        .forEach(
            index -> {
              try {
                cancellation.failIfCancelled();
                acquired[index] = cancellation.call(() -> acquire(found.get(index), rules));
              } catch (RuntimeException | Error failure) {
                // Were it thrown, other threads would go on acquiring after the release below.
                stop.set(QueryException.of(failure));
              }
            });
    List<TableFile> result = Arrays.stream(acquired).filter(Objects::nonNull).toList();
    QueryException failure = stop.get();
    if (failure != null) {
      release(result);
      throw failure;
    }
    return result;
  }

  void release(List<TableFile> released) {
    boolean anyDropped = false;
    for (TableFile file : released) {
      anyDropped |=
          file instanceof TableFile.Opened(FoundFile found, DataFile opened)
              && release(keyOf(found, opened.sparkRules()));
    }
    if (anyDropped) {
      cache.dropStale();
    }
  }

  private TableFile acquire(FoundFile found, @Nullable SparkRules rules) {
    Key key = keyOf(found, rules);
    DataFile file = share(key);
    if (file == null) {
      try {
        file = new DataFile(found, rules, fetched, memory);
      } catch (QueryException failure) {
        Cancellation.check();
        return new TableFile.Unreadable(found, failure);
      }
      file.reserveFooter();
      file = add(key, new Shared(file));
    }
    return new TableFile.Opened(found, file);
  }

  private synchronized @Nullable DataFile share(Key key) {
    Shared shared = files.get(key);
    if (shared == null) {
      return null;
    }
    shared.users++;
    return shared.file;
  }

  private synchronized DataFile add(Key key, Shared added) {
    if (files.putIfAbsent(key, added) != null) {
      added.file.markStale();
    }
    return Objects.requireNonNull(share(key));
  }

  private synchronized boolean release(Key key) {
    Shared shared = Objects.requireNonNull(files.get(key));
    if (--shared.users > 0) {
      return false;
    }
    files.remove(key);
    shared.file.markStale();

    return true;
  }

  private static Key keyOf(FoundFile found, @Nullable SparkRules rules) {
    return new Key(
        found.address(), found.version(), rules, found.location().options(), found.logged());
  }
}
