package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Follows a path or a glob, name by name, to the files and folders that it stands for. */
final class PathWalk {
  private static final int MAX_ALTERNATIVES = 10_000;

  /**
   * A place that the whole path leads to.
   *
   * @param isNamed whether its last name was spelled out, as opposed to matched by wildcards
   */
  record Match(Place place, boolean isNamed) {}

  private record Visit(String spelling, String rest) {}

  private final Storage storage;
  private final boolean isGlob;
  private final List<Match> matches = new ArrayList<>();
  private final Set<Visit> visits = new HashSet<>();
  private int alternatives;

  private PathWalk(Storage storage, boolean isGlob) {
    this.storage = storage;
    this.isGlob = isGlob;
  }

  /** Every match is permitted, but it need not exist. */
  static List<Match> follow(Storage storage, Place start, Location location) {
    PathWalk walk = new PathWalk(storage, location.isGlob());
    if (location.isInBucket()) {
      walk.follow(storage.root(), location.path().substring(Location.BUCKET_SCHEME.length()));
    } else {
      walk.follow(start, location.path());
    }
    return walk.matches;
  }

  private void follow(Place from, String path) {
    if (!visits.add(new Visit(from.spelling(), path))) {
      return;
    }
    Place place = from;
    String rest = path;
    if (place.spelling().isEmpty() && rest.startsWith("/")) {
      place = storage.root();
    }
    while (!rest.isEmpty()) {
      int slash = rest.indexOf('/');
      String name = slash < 0 ? rest : rest.substring(0, slash);
      String after = slash < 0 ? "" : rest.substring(slash + 1);
      if (isGlob && Location.hasWildcards(name) && !storage.hasLiteral(place, name)) {
        branch(place, rest, name, after);
        return;
      }
      place = storage.step(place, name);
      rest = after;
    }
    matches.add(new Match(storage.arrive(place.requirePermitted()), true));
  }

  private void branch(Place folder, String rest, String name, String after) {
    List<String> expanded = Braces.expand(rest, name.length());
    alternatives += expanded.size();
    if (alternatives > MAX_ALTERNATIVES) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "The braces of a glob give more than %,d paths".formatted(MAX_ALTERNATIVES));
    }
    if (!expanded.isEmpty()) {
      expanded.forEach(alternative -> follow(folder, alternative));
    } else if (!folder.permitted()) {
      throw FileErrors.denied(folder.spell(rest));
    } else if (name.equals("**")) {
      storage.expectAll(List.of(folder));
      descend(folder, folder, after.isEmpty() ? "*" : after, 0);
    } else {
      match(folder, name, after);
    }
  }

  private void match(Place folder, String pattern, String after) {
    Wildcards wildcards = new Wildcards(pattern);
    boolean wantsHidden = FileNames.isHidden(pattern);
    Predicate<String> fits =
        name -> (wantsHidden || !FileNames.isHidden(name)) && wildcards.match(name);
    List<Place> children = storage.children(folder, fits);
    children.forEach(Place::requirePermitted);
    storage.expectAll(children.stream().filter(Place::isFolder).toList());
    for (Place child : children) {
      if (after.isEmpty()) {
        matches.add(new Match(child, false));
      } else if (child.isFolder()) {
        follow(child, after);
      }
    }
  }

  private void descend(Place top, Place folder, String after, int depth) {
    FileSearch.checkDepth(top, depth);
    if (!visits.add(new Visit(folder.spelling(), "**/" + after + "/"))) {
      return;
    }
    follow(folder, after);
    for (Place child : storage.children(folder, name -> !FileNames.isHidden(name))) {
      if (child.requirePermitted().isFolder() && !child.loopsWithin(top)) {
        descend(top, child, after, depth + 1);
      }
    }
  }
}
