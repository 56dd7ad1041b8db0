package dev.narrows.executor.listing;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.ByteStreams;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.delta.DeltaSnapshot;
import dev.narrows.executor.format.delta.LogFiles;
import dev.narrows.executor.format.delta.LogFiles.Entry;
import dev.narrows.executor.plan.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the files of Delta tables. A log is listed each time, but replayed only if it has changed.
 */
final class DeltaTables {
  private static final int MOST_FILES_KEPT = 200_000;

  private record Replay(List<Entry> log, DeltaSnapshot snapshot) {}

  private final Cache<FileAddress, Replay> replays =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_FILES_KEPT)
          .weigher(
              (FileAddress _, Replay kept) ->
                  Math.min(MOST_FILES_KEPT, kept.log.size() + kept.snapshot.files().size()))
          .expireAfterAccess(Duration.ofHours(1))
          .build();

  static boolean isOne(Storage storage, Place place) {
    if (!place.isFolder()) {
      return false;
    }
    storage.expectAll(List.of(place));
    return !storage.children(place, LoggedTables.DELTA_LOG::equals).isEmpty();
  }

  Listing find(Storage storage, Place root, Location location) {
    location.options().requireOnly(Formats.DELTA, List.of());
    TableFolder folder = new TableFolder(storage, root);
    DeltaSnapshot snapshot = snapshot(folder);
    List<FoundFile> files = new ArrayList<>();
    snapshot
        .files()
        .forEach(
            (uri, logged) -> {
              Cancellation.check();
              // A file URI is unescaped as a location, and the others here.
              Place file = folder.follow(uri.startsWith("file:") ? uri : Location.unescape(uri));
              if (!file.is(FileVersion.Kind.FILE)) {
                throw FileErrors.unreadable(file, "its table's log names it, but it is missing");
              }
              files.add(
                  new FoundFile(
                      file.address(), FileSearch.versionOfFile(file), List.of(), location, logged));
            });
    return new Listing(files, snapshot.columns());
  }

  private DeltaSnapshot snapshot(TableFolder folder) {
    List<Entry> log = folder.list(LoggedTables.DELTA_LOG);
    Replay known = replays.getIfPresent(folder.root.address());
    if (known == null || !known.log().equals(log)) {
      try {
        known = new Replay(log, DeltaSnapshot.read(folder));
      } catch (IOException failure) {
        throw FileErrors.unreadable(folder.root.spelling(), failure);
      }
      replays.put(folder.root.address(), known);
    }
    return known.snapshot();
  }

  /** A log may name any path, so each is judged like one that a query names. */
  private record TableFolder(Storage storage, Place root) implements LogFiles {
    private static boolean isAbsolute(String path) {
      return path.matches("(?s)(/|[a-zA-Z][a-zA-Z0-9+.-]*:/).*");
    }

    @Override
    public List<Entry> list(String folder) {
      return storage.children(follow(folder), name -> !name.startsWith(".")).stream()
          .filter(place -> place.requirePermitted().is(FileVersion.Kind.FILE))
          .map(LogFile::of)
          .toList();
    }

    @Override
    public Optional<Entry> find(String path) {
      return Optional.of(follow(path))
          .filter(place -> place.is(FileVersion.Kind.FILE))
          .map(LogFile::of);
    }

    Place follow(String path) {
      Location location =
          isAbsolute(path) ? Location.parse(path, false) : new Location(path, false, 0, 0);
      if (isAbsolute(path) && location.isInBucket() != (storage instanceof Buckets)) {
        throw QueryException.unsupported("A Delta table that has files in another kind of store");
      }
      Place start = location.path().startsWith("/") ? storage.root() : root;
      return PathWalk.follow(storage, start, location).getFirst().place();
    }
  }

  private record LogFile(String name, FileAddress address, FileVersion version) implements Entry {
    static Entry of(Place place) {
      return new LogFile(place.name(), place.address(), FileSearch.versionOfFile(place));
    }

    @Override
    public long size() {
      return version.size();
    }

    @Override
    public void read(long position, byte[] target) throws IOException {
      switch (address) {
        case FileAddress.InStore(FileStore store, String uri) ->
            store.read(uri, version, position, List.of(target));
        case FileAddress.OnDisk(Path path) -> {
          try (InputStream file = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
            file.skipNBytes(position);
            ByteStreams.readFully(file, target);
          }
        }
      }
    }
  }
}
