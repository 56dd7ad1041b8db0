package dev.narrows.executor.listing;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The disks of this machine. Each folder is listed once. */
final class Disk implements Storage {
  private static final int LEAST_FOR_THREADS = 512;

  /** A name in a folder. The path keeps its bytes, even if they are not valid text. */
  record Entry(String name, Path path) {}

  private final Permissions permissions;
  private final Map<Path, List<Entry>> listings;
  private long steps;

  /** The listings may be shared with other searches. */
  Disk(Permissions permissions, Map<Path, List<Entry>> listings) {
    this.listings = listings;
    this.permissions = permissions;
  }

  Place start(Path folder, String spelling) {
    Path path = Links.resolve(folder);
    boolean permitted = permissions.permit(path);
    return new Place(
        null,
        spelling,
        new FileAddress.OnDisk(path),
        version(path, spelling, permitted),
        permitted,
        List.of());
  }

  @Override
  public Place root() {
    return start(Path.of("/"), "/");
  }

  @Override
  public Place arrive(Place place) {
    return place;
  }

  @Override
  public Place step(Place from, String name) {
    count(1);
    return switch (name) {
      case "", "." -> from;
      case ".." -> up(from);
      default -> child(from, name);
    };
  }

  /** Where a plain name in a folder leads. Several threads may ask at once. */
  Place child(Place folder, String name) {
    return enter(folder, new Entry(name, resolve(folder, name)));
  }

  @Override
  public boolean hasLiteral(Place folder, String name) {
    // Where a folder may not be listed, only the way to what is permitted may be found in it.
    return Files.exists(resolve(folder, name), LinkOption.NOFOLLOW_LINKS)
        && (folder.permitted() || isOnTheWay(folder, name));
  }

  @Override
  public List<String> namesAmong(FileAddress folder, Set<String> names) {
    Path path = ((FileAddress.OnDisk) folder).path();
    List<Entry> entries = listings.get(path);
    return entries == null
        ? names.stream().filter(name -> Files.exists(path.resolve(name))).toList()
        : entries.stream().map(Entry::name).filter(names::contains).toList();
  }

  @Override
  public boolean hasFileEnding(FileAddress folder, List<String> endings) throws IOException {
    Path path = ((FileAddress.OnDisk) folder).path();
    if (!Files.isDirectory(path) || !Files.isReadable(path)) {
      return false;
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.anyMatch(file -> endings.stream().anyMatch(file.toString()::endsWith));
    }
  }

  /** Whether the name is permitted, or is a folder on the way to something that is. */
  private boolean isOnTheWay(Place folder, String name) {
    Path path = Links.resolve(resolve(folder, name));
    return permissions.leadThrough(path) || permissions.permit(path);
  }

  /** The folder's entries in name order. */
  private List<Entry> list(Place folder) {
    List<Entry> entries = listings.get(folder.requirePermitted().path());
    if (entries == null) {
      entries = folder.isFolder() ? read(folder) : List.of();
      listings.put(folder.path(), entries);
    }
    count(entries.size());
    return entries;
  }

  /** It leaves out the entries that have just been removed. */
  @Override
  public List<Place> children(Place folder, Predicate<String> fits) {
    List<Entry> entries = list(folder).stream().filter(entry -> fits.test(entry.name())).toList();
    return (entries.size() < LEAST_FOR_THREADS ? entries.stream() : entries.parallelStream())
        .<Place>mapMulti(
            (entry, children) -> {
              Place child = enter(folder, entry);
              if (child.version() != null || !child.path().equals(entry.path())) {
                children.accept(child);
              }
            })
        .toList();
  }

  private Place enter(Place folder, Entry entry) {
    String spelling = folder.spell(entry.name());
    Path path = entry.path();
    boolean permitted = folder.permitted() || permissions.permit(path);
    FileVersion version = folder.isFolder() ? version(path, spelling, permitted) : null;
    if (version != null && version.kind() == FileVersion.Kind.LINK) {
      path = Links.resolve(path);
      permitted = permissions.permit(path);
      // A link that cannot be followed must not fail the listing of its neighbours.
      version = version(path, spelling, false);
    }
    return folder.child(entry.name(), new FileAddress.OnDisk(path), version, permitted);
  }

  private Place up(Place from) {
    // Coming back from any other folder would tell that it exists.
    if (!permissions.leadThrough(from.path())) {
      from.requirePermitted();
    }
    Path path = Objects.requireNonNullElse(from.path().getParent(), from.path());
    Place parent = from.parent();
    return parent != null && parent.path().equals(path) ? parent : start(path, from.spell(".."));
  }

  private void count(int more) {
    steps += more;
    Storage.requireFew(steps);
  }

  private static Path resolve(Place folder, String name) {
    try {
      return folder.path().resolve(name);
    } catch (InvalidPathException e) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "'%s' is no file name: %s".formatted(name, e.getReason()), e);
    }
  }

  private static @Nullable FileVersion version(Path path, String spelling, boolean mayFail) {
    try {
      return FileVersion.of(path);
    } catch (NoSuchFileException _) {
      return null;
    } catch (IOException e) {
      if (mayFail) {
        throw FileErrors.unreadable(spelling, e);
      }
      return null;
    }
  }

  private static List<Entry> read(Place folder) {
    List<Entry> entries = new ArrayList<>();
    Cancellation.check();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder.path())) {
      paths.forEach(path -> entries.add(new Entry(String.valueOf(path.getFileName()), path)));
    } catch (IOException e) {
      throw FileErrors.unreadable(folder.path(), e);
    } catch (DirectoryIteratorException e) {
      throw FileErrors.unreadable(folder.path(), Objects.requireNonNull(e.getCause()));
    }
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }
}
