package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds just the files that Spark has listed. No rule of ours adds one or leaves one out. */
final class ListedFiles {
  private static final int LEAST_FOR_THREADS = 512;

  private final Disk disk;
  private final Map<String, Place> folders = new HashMap<>();

  private ListedFiles(Disk disk) {
    this.disk = disk;
    folders.put("", disk.start(Path.of("/"), "/"));
  }

  /** One for each split. */
  static List<FoundFile> find(Disk disk, SparkFiles files) {
    ListedFiles listed = new ListedFiles(disk);
    List<Place> folders =
        files.folders().stream().map(folder -> listed.folder(folder.path())).toList();
    List<SparkFiles.Split> splits = files.splits();
    return (splits.size() < LEAST_FOR_THREADS ? splits.stream() : splits.parallelStream())
        .map(split -> check(disk.child(folders.get(split.folder()), split.fileName()), split))
        .toList();
  }

  /** Partitions share most of their way, which is walked once. */
  private Place folder(String path) {
    int end = path.length();
    while (!folders.containsKey(path.substring(0, end))) {
      end = path.lastIndexOf('/', end - 1);
    }
    Place place = Objects.requireNonNull(folders.get(path.substring(0, end)));
    while (end < path.length()) {
      int slash = path.indexOf('/', end + 1);
      int next = slash < 0 ? path.length() : slash;
      place = disk.step(place, path.substring(end + 1, next));
      end = next;
      folders.put(path.substring(0, end), place);
    }
    return place;
  }

  private static FoundFile check(Place place, SparkFiles.Split split) {
    FileVersion version = place.requirePermitted().version();
    if (version != null && version.kind() != FileVersion.Kind.FILE) {
      throw FileErrors.unreadable(place, "it is not a regular file");
    }
    if (version == null || version.size() != split.fileSize()) {
      throw new QueryException(
          ErrorCode.FILE_CHANGED,
          "%s has %s since Spark listed it"
              .formatted(place.spelling(), version == null ? "gone" : "changed its size"));
    }
    Location range = new Location(place.spelling(), false, split.start(), split.end());
    return new FoundFile(place.path(), version, List.of(), range);
  }
}
