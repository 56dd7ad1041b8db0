package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds just the files that Spark has listed. No rule of ours adds one or leaves one out. */
final class ListedFiles {
  private static final int LEAST_FOR_THREADS = 512;

  private final Disk disk;
  private final Map<String, Place> folders = new HashMap<>();

  private ListedFiles(Disk disk) {
    this.disk = disk;
    folders.put("", disk.root());
  }

  /** One for each split. */
  static List<FoundFile> find(
      Disk disk, @Nullable Function<String, FileStore> lender, SparkFiles files) {
    ListedFiles listed = new ListedFiles(disk);
    Map<String, Place> places = new HashMap<>();
    for (SparkFiles.Folder folder : files.folders()) {
      if (folder.isLocal()) {
        places.put(folder.path(), listed.folder(folder.path()));
      }
    }
    Map<SparkFiles.Split, FoundFile> lent = LentFiles.find(lender, files);
    List<SparkFiles.Split> splits = files.splits();
    return (splits.size() < LEAST_FOR_THREADS ? splits.stream() : splits.parallelStream())
        .map(
            split -> {
              Place folder = places.get(files.folders().get(split.folder()).path());
              return folder == null
                  ? Objects.requireNonNull(lent.get(split))
                  : check(disk.child(folder, split.fileName()), split);
            })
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
    return asListed(new FileAddress.OnDisk(place.path()), place.spelling(), version, split);
  }

  /** Fails unless the file is there, with the size that Spark saw. */
  static FoundFile asListed(
      FileAddress address, String spelling, @Nullable FileVersion version, SparkFiles.Split split) {
    if (version == null || version.size() != split.fileSize()) {
      throw new QueryException(
          ErrorCode.FILE_CHANGED,
          "%s has %s since Spark listed it"
              .formatted(spelling, version == null ? "gone" : "changed its size"));
    }
    Location range = new Location(spelling, false, split.start(), split.end());
    return new FoundFile(address, version, List.of(), range, null);
  }
}
