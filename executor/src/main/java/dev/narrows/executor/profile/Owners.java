package dev.narrows.executor.profile;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Origin;
import dev.narrows.executor.plan.Origins;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Limit;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.Sort;
import dev.narrows.executor.plan.Relation.TopN;
import dev.narrows.executor.plan.Relation.Window;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the origin whose work each operator of an optimized plan does. One that makes columns is
 * owned by their origin. Any other is owned by the lowest origin of its kind above its inputs.
 */
final class Owners {
  /**
   * Where an operator stands among the origins.
   *
   * @param owner null if it is none's work, as when the optimizer added it
   * @param span the lowest origin that covers all that decides its rows
   * @param certain false at and just above a use of a shared subplan, which hides what it covers
   */
  record Place(@Nullable Origin owner, @Nullable Origin span, boolean certain) {}

  private final Origins origins;
  private final IdentityHashMap<Relation, Place> places = new IdentityHashMap<>();
  private final Set<Integer> sharedSeen = new HashSet<>();
  private final Deque<Relation> trees = new ArrayDeque<>();

  Owners(Relation root, Origins origins) {
    this.origins = origins;
    visit(root, null);
    trees.addFirst(root);
  }

  /** The plan's root, and then the definitions of shared subplans, each before those inside it. */
  Collection<Relation> trees() {
    return trees;
  }

  Place of(Relation operator) {
    return Objects.requireNonNull(places.get(operator));
  }

  /** The first operator at or below this one that is no projection. */
  static Relation belowProjections(Relation relation) {
    return relation instanceof Project project ? belowProjections(project.input()) : relation;
  }

  /** A sort is the work of the window that it serves, if there is one. */
  private void visit(Relation relation, @Nullable Origin served) {
    Origin maker = relation instanceof Sort ? served : makerOf(relation);
    if (!(relation instanceof Shared shared)) {
      Origin window = relation instanceof Window ? maker : null;
      relation
          .inputs()
          .forEach(input -> visit(input, relation instanceof Project ? served : window));
    } else if (sharedSeen.add(shared.id())) {
      visit(shared.definition(), null);
      trees.addFirst(shared.definition());
    }
    places.put(relation, place(relation, maker));
  }

  private Place place(Relation relation, @Nullable Origin maker) {
    return switch (relation) {
      case Shared _ -> new Place(maker, maker, false);
      case Scan scan when maker == null -> certain(origins.of(scan.table()), null);
      case Project project -> {
        Place input = of(project.input());
        yield new Place(maker != null ? maker : input.owner(), input.span(), input.certain());
      }
      case Join join -> {
        // A join of two origins belongs to where they meet.
        Origin below = spanBelow(join);
        yield certain(Origin.covering(maker, below), below);
      }
      default ->
          withinJoin(
              maker != null ? certain(maker, spanBelow(relation)) : byKind(relation), relation);
    };
  }

  /** Work that was moved below a join only thins that join's input, and leaves it its place. */
  private Place withinJoin(Place place, Relation relation) {
    return Origin.between(spanBelow(relation), place.span()).stream()
        .skip(1)
        .filter(origin -> origin.kinds().contains(Join.class))
        .findFirst()
        .map(join -> new Place(place.owner(), join, place.certain()))
        .orElse(place);
  }

  private static Place certain(@Nullable Origin owner, @Nullable Origin below) {
    return new Place(owner, Origin.covering(owner, below), true);
  }

  private Place byKind(Relation relation) {
    Origin below = spanBelow(relation);
    Origin start = below;
    for (Expression expression : relation.expressions()) {
      start = Origin.covering(start, covering(expression.columns()));
    }
    Origin above = below == null ? null : below.parent();
    Origin owner = null;
    if (repeatsItsInput(relation)) {
      owner = lowestFitting(relation, above);
    } else if (relation instanceof Filter && start != null && start.kinds().contains(Join.class)) {
      owner = start.filterAbove();
    }
    if (owner == null) {
      owner = lowestFitting(relation, start);
    }
    boolean certain = relation.inputs().stream().allMatch(input -> of(input).certain());
    return new Place(owner, owner != null ? owner : Origin.covering(start, above), certain);
  }

  /** An aggregate of an aggregate, or a limit of a limit, is likelier another origin's. */
  private static boolean repeatsItsInput(Relation relation) {
    return (relation instanceof Aggregate || relation instanceof Limit)
        && belowProjections(relation.inputs().getFirst()).getClass() == relation.getClass();
  }

  private static @Nullable Origin lowestFitting(Relation relation, @Nullable Origin start) {
    Set<Class<? extends Relation>> fitting =
        switch (relation) {
          case Filter _ -> Set.of(Filter.class, Join.class);
          case TopN _, Limit _ -> Set.of(Limit.class, TopN.class);
          default -> Set.of(relation.getClass());
        };
    Origin origin = start;
    while (origin != null && Collections.disjoint(origin.kinds(), fitting)) {
      origin = origin.parent();
    }
    return origin;
  }

  private @Nullable Origin spanBelow(Relation relation) {
    Origin span = null;
    for (Relation input : relation.inputs()) {
      span = Origin.covering(span, of(input).span());
    }
    return span;
  }

  /** The origin of the columns that the operator adds to those of its inputs. */
  private @Nullable Origin makerOf(Relation relation) {
    Set<Column> made =
        new HashSet<>(relation instanceof Scan scan ? scan.fields().keySet() : relation.output());
    if (!(relation instanceof Shared)) {
      relation.inputs().forEach(input -> input.output().forEach(made::remove));
    }
    return covering(made);
  }

  private @Nullable Origin covering(Collection<Column> columns) {
    Origin origin = null;
    for (Column column : columns) {
      origin = Origin.covering(origin, origins.of(column));
    }
    return origin;
  }
}
