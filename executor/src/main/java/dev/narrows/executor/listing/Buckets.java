package dev.narrows.executor.listing;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** An object store, seen as folders. It asks the store as little as it can. */
final class Buckets implements Storage {
  private static final int PAGE_SIZE = 1000;
  private static final int CONCURRENT_LISTINGS = 16;

  /** Enough for most folders, and for a name among others that only start with it. */
  private static final int PROBE_SIZE = 100;

  /** A name in a folder. A store may have a file and a folder of the same one. */
  private record Entry(String name, FileVersion version) {}

  private static final Comparator<Entry> ORDER =
      Comparator.comparing(Entry::name).thenComparing(entry -> entry.version().kind());

  private final ObjectStore store;
  private final Predicate<String> permitted;

  /** By the URIs of their folders. */
  private final Map<String, NavigableSet<Entry>> listings = new HashMap<>();

  private final Set<String> deepListings = new HashSet<>();
  private long names;

  /** The predicate says whether a URI may be read. */
  Buckets(ObjectStore store, Predicate<String> permitted) {
    this.store = store;
    this.permitted = permitted;
  }

  /** Whether the URI is the other one, or lies in it. */
  static boolean isWithin(String uri, String root) {
    return (uri + "/").startsWith(root.endsWith("/") ? root : root + "/");
  }

  /** Its folders are the buckets. */
  @Override
  public Place root() {
    String scheme = Location.BUCKET_SCHEME;
    FileAddress address = new FileAddress.InStore(store, scheme.substring(0, scheme.length() - 1));
    return new Place(null, scheme, address, FileVersion.OF_PREFIX, false, List.of());
  }

  /** The folder in which relative paths start. */
  Place start(String uri) {
    Place place = root();
    for (String name : uri.substring(Location.BUCKET_SCHEME.length()).split("/", -1)) {
      place = step(place, name);
    }
    return new Place(null, "", place.address(), place.version(), place.permitted(), List.of());
  }

  @Override
  public Place step(Place from, String name) {
    return name.isEmpty() || name.equals(".")
        ? from
        : enter(from, new Entry(name, FileVersion.OF_PREFIX));
  }

  /** What is no file is taken for a folder, which may be empty. */
  @Override
  public Place arrive(Place place) {
    Place folder = place.parent();
    if (folder == null || !place.permitted() || place.address().parent() == null) {
      return place;
    }
    String name = place.address().fileName();
    // Some programs mark a folder with an empty file of its name.
    return fileIn(folder, name)
        .filter(file -> file.size() > 0 || Formats.byExtension(name) != null)
        .map(file -> enter(folder, new Entry(name, file)))
        .orElse(place);
  }

  @Override
  public boolean hasLiteral(Place folder, String name) {
    return permitted.test(uriOf(folder) + "/" + name)
        && !namesAmong(folder.address(), Set.of(name)).isEmpty();
  }

  @Override
  public List<Place> children(Place folder, Predicate<String> fits) {
    if (!folder.requirePermitted().isFolder()) {
      return List.of();
    }
    if (listed(uriOf(folder)) == null) {
      addAll(uriOf(folder), list(uriOf(folder), false));
    }
    return Objects.requireNonNull(listed(uriOf(folder))).stream()
        .filter(entry -> fits.test(entry.name()))
        .map(entry -> enter(folder, entry))
        .toList();
  }

  @Override
  public void expectAll(List<Place> folders) {
    Cancellation cancellation = Cancellation.current();
    List<String> missing =
        folders.stream()
            .map(folder -> uriOf(folder.requirePermitted()))
            .filter(uri -> !isInDeepListing(uri))
            .toList();
    missing.stream()
        .gather(
            Gatherers.mapConcurrent(
                CONCURRENT_LISTINGS,
                uri -> Map.entry(uri, cancellation.call(() -> list(uri, true)))))
        .forEach(listing -> addAll(listing.getKey(), listing.getValue()));
    deepListings.addAll(missing);
  }

  @Override
  public List<String> namesAmong(FileAddress folder, Set<String> wanted) {
    if (folder.equals(root().address())) {
      return List.of();
    }
    NavigableSet<Entry> entries = listed(folder.toString());
    if (entries != null) {
      return entries.stream().map(Entry::name).filter(wanted::contains).distinct().toList();
    }
    List<String> first = probe(folder + "/", PROBE_SIZE);
    if (first.size() < PROBE_SIZE) {
      return wanted.stream().filter(name -> isAmong(folder + "/" + name, first)).toList();
    }
    Cancellation cancellation = Cancellation.current();
    return wanted.stream()
        .gather(
            Gatherers.mapConcurrent(
                wanted.size(),
                name ->
                    cancellation.call(
                        () -> Optional.of(name).filter(_ -> exists(folder + "/" + name)))))
        .flatMap(Optional::stream)
        .toList();
  }

  @Override
  public boolean hasFileEnding(FileAddress folder, List<String> endings) {
    return probe(folder + "/", MAX_NAMES).stream()
        .anyMatch(uri -> endings.stream().anyMatch(uri::endsWith));
  }

  private Place enter(Place folder, Entry entry) {
    // Some stores resolve these, which would lead past what is permitted.
    if (entry.name().equals("..") || entry.name().equals(".")) {
      throw QueryException.unsupported("'" + entry.name() + "' in the path of a bucket");
    }
    FileAddress address = folder.address().resolve(entry.name());
    return folder.child(entry.name(), address, entry.version(), permitted.test(address.toString()));
  }

  private Optional<FileVersion> fileIn(Place folder, String name) {
    NavigableSet<Entry> entries = listed(uriOf(folder));
    if (entries != null) {
      return Optional.ofNullable(entries.lower(new Entry(name, FileVersion.OF_PREFIX)))
          .filter(entry -> entry.name().equals(name))
          .map(Entry::version);
    }
    try {
      return Optional.of(store.version(uriOf(folder) + "/" + name));
    } catch (NoSuchFileException | AccessDeniedException _) {
      // A store that lists only under a prefix denies the prefix itself. The listing will tell.
      return Optional.empty();
    } catch (IOException failure) {
      throw FileErrors.unreadable(folder.spell(name), failure);
    }
  }

  private boolean exists(String uri) {
    return isAmong(uri, probe(uri, PROBE_SIZE));
  }

  private static boolean isAmong(String uri, List<String> listed) {
    return listed.stream().anyMatch(found -> isWithin(found, uri));
  }

  /** The start of a listing, or nothing if the store denies it. */
  private List<String> probe(String prefix, int size) {
    try {
      return store
          .list(prefix, false, Math.min(size, PAGE_SIZE))
          .limit(size)
          .map(ObjectStore.Listed::uri)
          .toList();
    } catch (UncheckedIOException failure) {
      if (failure.getCause() instanceof AccessDeniedException) {
        return List.of();
      }
      throw FileErrors.unreadable(prefix, Objects.requireNonNull(failure.getCause()));
    }
  }

  private @Nullable NavigableSet<Entry> listed(String folder) {
    NavigableSet<Entry> entries = listings.get(folder);
    return entries == null && isInDeepListing(folder) ? new TreeSet<>(ORDER) : entries;
  }

  private boolean isInDeepListing(String folder) {
    for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 1)) {
      if (deepListings.contains(folder.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** Any thread may call it. */
  private List<ObjectStore.Listed> list(String folder, boolean isDeep) {
    try {
      return store.list(folder + "/", isDeep, PAGE_SIZE).limit(MAX_NAMES + 1).toList();
    } catch (UncheckedIOException failure) {
      throw FileErrors.unreadable(folder, Objects.requireNonNull(failure.getCause()));
    }
  }

  private void addAll(String folder, List<ObjectStore.Listed> listing) {
    listings.put(folder, new TreeSet<>(ORDER));
    listing.forEach(found -> add(folder, found));
  }

  /** Enters it, and the folders on the way to it. */
  private void add(String top, ObjectStore.Listed found) {
    Storage.requireFew(++names);
    String uri = found.uri();
    for (int start = top.length() + 1; start < uri.length(); ) {
      int slash = uri.indexOf('/', start);
      Entry entry =
          slash < 0
              ? new Entry(uri.substring(start), found.version())
              : new Entry(uri.substring(start, slash), FileVersion.OF_PREFIX);
      listings.computeIfAbsent(uri.substring(0, start - 1), _ -> new TreeSet<>(ORDER)).add(entry);
      start += entry.name().length() + 1;
    }
  }

  private static String uriOf(Place place) {
    return place.address().toString();
  }
}
