package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One search for the files of a location. What may be data is found or refused, never skipped. */
final class FileSearch {
  private static final int MAX_DEPTH = 32;

  private final Storage storage;
  private final LoggedTables loggedTables;
  private final Location location;

  /** By their spellings, since a glob may reach a file in several ways. */
  private final Map<String, FoundFile> found = new LinkedHashMap<>();

  private final Set<String> readFolders = new HashSet<>();

  private FileSearch(Storage storage, LoggedTables loggedTables, Location location) {
    this.storage = storage;
    this.loggedTables = loggedTables;
    this.location = location;
  }

  /** At least one file. Those of a folder come in name order. */
  static List<FoundFile> find(
      Storage storage, LoggedTables loggedTables, List<PathWalk.Match> matches, Location location) {
    FileSearch search = new FileSearch(storage, loggedTables, location);
    for (PathWalk.Match match : matches) {
      Place place = match.place();
      if (place.isFolder()) {
        storage.expectAll(List.of(place));
        search.addFolder(place, place, 0);
      } else if (!match.isNamed()) {
        search.addUnlessAside(place);
      } else if (place.version() != null) {
        search.addFile(place);
      }
    }
    if (search.found.isEmpty()) {
      throw new QueryException(
          ErrorCode.TABLE_NOT_FOUND, "There is no file of data at '" + location.path() + "'");
    }
    return List.copyOf(search.found.values());
  }

  static void checkDepth(Place top, int depth) {
    if (depth > MAX_DEPTH) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "The folders in '" + top.spelling() + "' nest past the limit of " + MAX_DEPTH);
    }
  }

  private void addFolder(Place top, Place folder, int depth) {
    checkDepth(top, depth);
    if (!readFolders.add(folder.spelling())) {
      return;
    }
    List<Place> children = storage.children(folder, name -> !FileNames.isHidden(name));
    loggedTables.refuse(folder);
    for (Place child : children) {
      if (!child.requirePermitted().isFolder()) {
        addUnlessAside(child);
      } else if (!child.loopsWithin(top)) {
        addFolder(top, child, depth + 1);
      }
    }
  }

  private void addUnlessAside(Place place) {
    String name = place.name();
    // Hive leaves an empty file for an empty bucket, and object stores do for a folder.
    boolean isEmpty = place.version() != null && place.version().size() == 0;
    // Notes are passed over, unless the glob asks for just such files.
    boolean isAskedFor = location.path().endsWith(".txt") && name.endsWith(".txt");
    if ((isAskedFor || !FileNames.isAside(name))
        && !(isEmpty && Formats.byExtension(name) == null)) {
      addFile(place);
    }
  }

  private void addFile(Place place) {
    loggedTables.refuse(place);
    found.putIfAbsent(
        place.spelling(),
        new FoundFile(place.address(), versionOfFile(place), place.partitions(), location, null));
  }

  static FileVersion versionOfFile(Place place) {
    FileVersion version = place.version();
    if (version == null || version.kind() == FileVersion.Kind.LINK) {
      throw FileErrors.unreadable(place, "it is a link that leads to no file");
    }
    if (version.kind() != FileVersion.Kind.FILE) {
      throw FileErrors.unreadable(place, "it is not a regular file");
    }
    return version;
  }
}
