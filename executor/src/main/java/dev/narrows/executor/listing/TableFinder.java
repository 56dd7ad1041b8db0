package dev.narrows.executor.listing;

import com.google.common.base.Suppliers;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds tables and their files. Every call looks at the disk anew, also at where links lead. */
public final class TableFinder {
  private static final Path WORKING_DIRECTORY = Path.of("").toAbsolutePath();

  /** A table of the data directory or a declared one, under its own spelling. */
  public record Named(String name, Location location, boolean isDeclared) {}

  private final DataSources sources;

  public TableFinder(DataSources sources) {
    this.sources = sources;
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
              : sources.directory() + " has no Parquet file or folder of that name";
      throw new QueryException(
          ErrorCode.TABLE_NOT_FOUND, "There is no table %s: %s".formatted(name, reason));
    }
    if (best.size() > 1) {
      throw new QueryException(
          ErrorCode.AMBIGUOUS_NAME,
          "The table name %s could mean any of %s. Rename one of them."
              .formatted(name, best.stream().map(table -> table.location().path()).toList()));
    }
    return best.getFirst();
  }

  public List<FoundFile> files(Named table) {
    return table.isDeclared()
        ? declaredFiles(table.location())
        : find(permissions(), directory(), List.of(table.location()));
  }

  public List<FoundFile> files(List<Location> locations) {
    return find(permissions(), sources.restricted() ? directory() : WORKING_DIRECTORY, locations);
  }

  public List<FoundFile> files(SparkFiles files) {
    return ListedFiles.find(new Disk(permissions()), sources.lender(), files);
  }

  private Path directory() {
    return Objects.requireNonNullElse(sources.directory(), WORKING_DIRECTORY);
  }

  /**
   * What may be a table in the directory. Of a link that is not permitted we must not know more.
   */
  private List<Place> entries(Predicate<String> fits) {
    if (sources.directory() == null) {
      return List.of();
    }
    Disk disk = new Disk(permissions());
    Place directory = disk.start(directory(), "");
    if (!directory.isFolder()) {
      throw new QueryException(
          ErrorCode.UNREADABLE_FILE, "The data directory " + directory() + " does not exist");
    }
    return disk.children(directory, name -> !name.startsWith(".") && fits.test(name)).stream()
        .filter(
            entry ->
                !entry.permitted() || entry.isFolder() || Formats.byExtension(entry.name()) != null)
        .toList();
  }

  private List<FoundFile> declaredFiles(Location location) {
    Permissions permissions = sources.restricted() ? roots() : Permissions.ALL;
    Path root = Links.resolve(fixedPart(location));
    return find(permissions.forOwner(root), WORKING_DIRECTORY, List.of(location));
  }

  private Permissions permissions() {
    if (!sources.restricted()) {
      return Permissions.ALL;
    }
    List<Path> starts =
        sources.tables().values().stream().map(table -> Links.resolve(fixedPart(table))).toList();
    Supplier<Set<FileAddress>> matched = Suppliers.memoize(this::filesOfDeclaredGlobs);
    return new Permissions(
        roots().roots(),
        path ->
            starts.stream().anyMatch(path::startsWith)
                && matched.get().contains(new FileAddress.OnDisk(path)),
        true);
  }

  private Permissions roots() {
    List<Path> roots = new ArrayList<>(sources.allowed());
    if (sources.directory() != null) {
      roots.add(directory());
    }
    sources.tables().values().stream()
        .filter(location -> !isPattern(location))
        .forEach(location -> roots.add(Path.of(location.path())));
    return new Permissions(roots.stream().map(Links::resolve).toList(), _ -> false, true);
  }

  /** A table that is a glob permits the files that it matches, but not their neighbours. */
  private Set<FileAddress> filesOfDeclaredGlobs() {
    Set<FileAddress> files = new HashSet<>();
    for (Location location : sources.tables().values()) {
      try {
        if (isPattern(location)) {
          declaredFiles(location).forEach(file -> files.add(file.address()));
        }
      } catch (QueryException _) {
        // A table that cannot be read permits nothing, and fails only its own queries.
      }
    }
    return files;
  }

  private static boolean isPattern(Location location) {
    return !fixedPart(location).equals(WORKING_DIRECTORY.resolve(location.path()));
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

  private static List<FoundFile> find(
      Permissions permissions, Path base, List<Location> locations) {
    Disk disk = new Disk(permissions);
    LoggedTables loggedTables = new LoggedTables(disk);
    Place start = disk.start(base, "");
    return locations.stream()
        .flatMap(location -> FileSearch.find(disk, loggedTables, start, location).stream())
        .toList();
  }
}
