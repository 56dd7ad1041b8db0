package dev.narrows.executor.listing;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import dev.narrows.executor.plan.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the sources let the searches of one statement see. They share the folders that they list.
 */
final class Access {
  private static final Path WORKING_DIRECTORY = Path.of("").toAbsolutePath();

  /** A storage, and where relative paths start in it. */
  record Start(Storage storage, Place place) {}

  private final DataSources sources;
  private final Supplier<Set<FileAddress>> filesOfGlobs;
  private final Map<Path, List<Disk.Entry>> listings = new HashMap<>();
  private @Nullable Permissions roots;
  private @Nullable Place directoryOnDisk;

  /** The supplier gives the files that the globs of declared tables match on the disks. */
  Access(DataSources sources, Supplier<Set<FileAddress>> filesOfGlobs) {
    this.sources = sources;
    this.filesOfGlobs = filesOfGlobs;
  }

  Start inDirectory() {
    Location directory = sources.directory();
    if (directory == null) {
      return start(disk(), WORKING_DIRECTORY);
    }
    if (!directory.isInBucket()) {
      Disk disk = disk();
      if (directoryOnDisk == null) {
        directoryOnDisk = disk.start(Path.of(directory.path()), "");
      }
      return new Start(disk, directoryOnDisk);
    }
    Buckets buckets = buckets(List.of());
    return new Start(buckets, buckets.start(directory.path()));
  }

  /** For a location that a query has written. */
  Start forQuery(Location location) {
    if (location.isInBucket()) {
      return start(buckets(List.of()));
    }
    boolean isInBucket = sources.directory() != null && sources.directory().isInBucket();
    return !sources.restricted() || (isInBucket && location.path().startsWith("/"))
        ? start(disk(), WORKING_DIRECTORY)
        : inDirectory();
  }

  /** For a table's location, which the server's owner has written. */
  Start forOwner(Location location) {
    if (location.isInBucket()) {
      return start(buckets(List.of(location.path().replaceFirst("(?s)/[^/]*[*?\\[{].*", ""))));
    }
    Permissions permissions = sources.restricted() ? roots() : Permissions.ALL;
    return start(
        new Disk(permissions.forOwner(Links.resolve(fixedPart(location))), listings),
        WORKING_DIRECTORY);
  }

  Disk disk() {
    if (!sources.restricted()) {
      return new Disk(Permissions.ALL, listings);
    }
    List<Path> starts =
        sources.tables().values().stream()
            .filter(table -> !table.isInBucket())
            .map(table -> Links.resolve(fixedPart(table)))
            .toList();
    Supplier<Set<FileAddress>> matched = Suppliers.memoize(filesOfGlobs::get);
    return new Disk(
        new Permissions(
            roots().roots(),
            path ->
                starts.stream().anyMatch(path::startsWith)
                    && matched.get().contains(new FileAddress.OnDisk(path)),
            true),
        listings);
  }

  static boolean isPatternOnDisk(Location location) {
    return !location.isInBucket()
        && !fixedPart(location).equals(WORKING_DIRECTORY.resolve(location.path()));
  }

  private Buckets buckets(List<String> moreRoots) {
    List<String> roots = new ArrayList<>(moreRoots);
    wholes().filter(Location::isInBucket).forEach(root -> roots.add(root.path()));
    return new Buckets(
        sources.buckets().get(),
        uri ->
            !sources.restricted() || roots.stream().anyMatch(root -> Buckets.isWithin(uri, root)));
  }

  private Permissions roots() {
    if (roots == null) {
      List<Path> paths =
          wholes()
              .filter(root -> !root.isInBucket())
              .map(root -> Links.resolve(Path.of(root.path())))
              .toList();
      roots = new Permissions(paths, _ -> false, true);
    }
    return roots;
  }

  /** The files and folders that may be read with all that is in them. */
  private Stream<Location> wholes() {
    return Streams.concat(
        sources.allowed().stream(),
        Stream.ofNullable(sources.directory()),
        sources.tables().values().stream()
            .filter(table -> table.isInBucket() ? !table.isGlob() : !isPatternOnDisk(table)));
  }

  private static Start start(Disk disk, Path folder) {
    return new Start(disk, disk.start(folder, ""));
  }

  private static Start start(Buckets buckets) {
    return new Start(buckets, buckets.root());
  }

  /** The path as far as it has no wildcards. */
  private static Path fixedPart(Location location) {
    Path path = WORKING_DIRECTORY.resolve(location.path());
    Path fixed = Objects.requireNonNull(path.getRoot());
    for (Path name : path) {
      if (Location.hasWildcards(name.toString()) && !Files.exists(fixed.resolve(name))) {
        break;
      }
      fixed = fixed.resolve(name);
    }
    return fixed;
  }
}
