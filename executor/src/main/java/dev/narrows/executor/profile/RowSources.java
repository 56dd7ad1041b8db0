package dev.narrows.executor.profile;

import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Origin;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the rows of each origin can be counted. A piece of an origin is a largest subtree of
 * the optimized plan that it covers. Its rows exist only if it is all in one piece: after joins are
 * reordered, some origins' rows are never made.
 */
final class RowSources {
  /** An operator, and which of its counts. */
  record Source(Relation operator, Meter.Count count) {}

  private final Owners owners;
  private final Map<Origin, List<Relation>> pieces = new HashMap<>();

  /** The origins of which some work is done above another's. */
  private final Set<Origin> scattered = new HashSet<>();

  /** The origins that own an operator which decides rows. */
  private final Set<Origin> working = new HashSet<>();

  private RowSources(Owners owners) {
    this.owners = owners;
  }

  static Map<Origin, Source> find(Owners owners) {
    Map<Origin, Source> found = new HashMap<>();
    Set<Origin> decided = new HashSet<>();
    for (Relation root : owners.trees()) {
      RowSources tree = new RowSources(owners);
      tree.visit(root, null);
      tree.pieces.forEach(
          (origin, parts) -> {
            // The rows of a lone use of a shared subplan are looked for in its definition.
            boolean isUse =
                parts.size() == 1 && Owners.belowProjections(parts.getFirst()) instanceof Shared;
            Source source = !isUse && decided.add(origin) ? tree.sourceOf(origin) : null;
            if (source != null) {
              found.put(origin, source);
            }
          });
    }
    return found;
  }

  private void visit(Relation operator, @Nullable Origin outerSpan) {
    Owners.Place place = owners.of(operator);
    for (Origin origin : Origin.between(place.span(), outerSpan)) {
      pieces.computeIfAbsent(origin, _ -> new ArrayList<>()).add(operator);
    }
    if (!(operator instanceof Project) && place.owner() != null) {
      working.add(place.owner());
      scattered.addAll(Origin.between(place.owner(), Origin.covering(place.owner(), place.span())));
    }
    if (!(operator instanceof Shared)) {
      operator.inputs().forEach(input -> visit(input, place.span()));
    }
  }

  private @Nullable Source sourceOf(Origin origin) {
    if (!isWhole(origin)) {
      return null;
    }
    Relation piece = Objects.requireNonNull(pieces.get(origin)).getFirst();
    Owners.Place place = owners.of(piece);
    if (!place.certain()
        || !Origin.between(place.span(), origin.parent()).stream().allMatch(this::isAccountedFor)) {
      return null;
    }
    // A filter that has been merged into a scan or a join takes the rows that those give.
    Origin filter = origin.filterAbove();
    return switch (Owners.belowProjections(piece)) {
      case Scan scan when filter != null && !scan.filter().equals(Expression.Literal.TRUE) ->
          new Source(scan, Meter.Count.ROWS_BEFORE_FILTER);
      case Relation.Join _ when filter != null && !working.contains(filter) -> null;
      default -> new Source(piece, Meter.Count.ROWS);
    };
  }

  private boolean isWhole(Origin origin) {
    return pieces.getOrDefault(origin, List.of()).size() == 1 && !scattered.contains(origin);
  }

  /** A plain origin of which no operator is left has been merged into its input. */
  private boolean isAccountedFor(Origin origin) {
    return working.contains(origin) || origin.isPlain();
  }
}
