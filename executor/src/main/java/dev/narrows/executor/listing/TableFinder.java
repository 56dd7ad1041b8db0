package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the tables of one statement, and their files. Each folder on a disk is listed once. */
public final class TableFinder {
  /** A table of the data directory or a declared one, under its own spelling. */
  public record Named(String name, Location location, boolean isDeclared) {}

  private final DataSources sources;
  private final Access access;
  private final DeltaTables deltaTables;
  private final Set<FileAddress> foldersWithoutLog = new HashSet<>();

  public TableFinder(DataSources sources) {
    this(sources, new DeltaTables());
  }

  private TableFinder(DataSources sources, DeltaTables deltaTables) {
    this.sources = sources;
    this.deltaTables = deltaTables;
    access = new Access(sources, this::filesOfDeclaredGlobs);
  }

  /** One that looks at the disks anew, also at where links lead. Any thread may ask for it. */
  public TableFinder afresh() {
    return new TableFinder(sources, deltaTables);
  }

  /** The names in order, without those of links that may not be followed. */
  public List<String> tableNames() {
    Set<String> names = new TreeSet<>(sources.tables().keySet());
    for (Place entry : entries(_ -> true)) {
      if (entry.permitted()) {
        names.add(Formats.stem(entry.name()));
      }
    }
    return List.copyOf(names);
  }

  /** The name matches in any letter case unless that is ambiguous. */
  public Named table(String name) {
    List<Named> matches = new ArrayList<>();
    sources.tables().forEach((own, location) -> matches.add(new Named(own, location, true)));
    matches.removeIf(table -> !table.name().equalsIgnoreCase(name));
    if (matches.isEmpty()) {
      for (Place entry : entries(own -> Formats.stem(own).equalsIgnoreCase(name))) {
        Location location = new Location(entry.name(), false, 0, Long.MAX_VALUE);
        matches.add(new Named(Formats.stem(entry.name()), location, false));
      }
    }
    List<Named> exact = matches.stream().filter(table -> table.name().equals(name)).toList();
    List<Named> best = exact.isEmpty() ? matches : exact;
    if (best.isEmpty()) {
      String reason =
          sources.directory() == null
              ? "give --data or --table, or put a file's path in single quotes"
              : sources.directory().path() + " has no file of data or folder of that name";
      throw new QueryException(
          ErrorCode.TABLE_NOT_FOUND, "There is no table %s: %s".formatted(name, reason));
    }
    if (best.size() > 1) {
      throw new QueryException(
          ErrorCode.AMBIGUOUS_NAME,
          "The table name %s could mean any of %s. Rename one of them, or write its path in single quotes."
              .formatted(name, best.stream().map(table -> table.location().path()).toList()));
    }
    return best.getFirst();
  }

  public Listing files(Named table) {
    Location location = table.location();
    return find(
        _ -> table.isDeclared() ? access.forOwner(location) : access.inDirectory(),
        List.of(location));
  }

  public Listing files(List<Location> locations) {
    // Locations that start alike share what is listed.
    Map<List<Boolean>, Access.Start> starts = new HashMap<>();
    return find(
        location ->
            starts.computeIfAbsent(
                List.of(location.isInBucket(), location.path().startsWith("/")),
                _ -> access.forQuery(location)),
        locations);
  }

  public Listing files(SparkFiles files) {
    return new Listing(ListedFiles.find(access.disk(), sources.lender(), files));
  }

  /**
   * What may be a table in the directory. Of a link that is not permitted we must not know more.
   */
  private List<Place> entries(Predicate<String> fits) {
    if (sources.directory() == null) {
      return List.of();
    }
    Access.Start directory = access.inDirectory();
    if (!directory.place().isFolder()) {
      throw new QueryException(
          ErrorCode.UNREADABLE_FILE,
          "The data directory " + sources.directory().path() + " does not exist");
    }
    return directory
        .storage()
        .children(directory.place(), name -> !name.startsWith(".") && fits.test(name))
        .stream()
        .filter(
            entry ->
                !entry.permitted() || entry.isFolder() || Formats.byExtension(entry.name()) != null)
        .toList();
  }

  /** A table that is a glob permits the files that it matches, but not their neighbours. */
  private Set<FileAddress> filesOfDeclaredGlobs() {
    Set<FileAddress> files = new HashSet<>();
    for (Location location : sources.tables().values()) {
      try {
        if (Access.isPatternOnDisk(location)) {
          files(new Named("", location, true)).files().forEach(file -> files.add(file.address()));
        }
      } catch (QueryException _) {
        // A table that cannot be read permits nothing, and fails only its own queries.
      }
    }
    return files;
  }

  private Listing find(Function<Location, Access.Start> starts, List<Location> locations) {
    List<FoundFile> files = new ArrayList<>();
    for (Location location : locations) {
      Access.Start start = starts.apply(location);
      Storage storage = start.storage();
      List<PathWalk.Match> matches = PathWalk.follow(storage, start.place(), location);
      Optional<String> format = Formats.given(location.options());
      if (locations.size() == 1
          && matches.size() == 1
          && matches.getFirst().isNamed()
          && format.orElse(Formats.DELTA).equals(Formats.DELTA)
          && DeltaTables.isOne(storage, matches.getFirst().place())) {
        return deltaTables.find(storage, matches.getFirst().place(), location);
      }
      if (format.equals(Optional.of(Formats.DELTA))) {
        throw new QueryException(
            ErrorCode.TABLE_NOT_FOUND, "There is no Delta table at '" + location.path() + "'");
      }
      List<FoundFile> found =
          FileSearch.find(storage, new LoggedTables(storage, foldersWithoutLog), matches, location);
      Formats.requireOne(found);
      files.addAll(found);
    }
    return new Listing(files);
  }
}
