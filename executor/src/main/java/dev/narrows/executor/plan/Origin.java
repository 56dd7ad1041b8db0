package dev.narrows.executor.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of the plan as its producer wrote it: a relation with an alias, down to the next that have
 * one. It outlives the optimizer, since each column knows the origin that made it.
 */
public final class Origin {
  private final String alias;
  private final @Nullable Origin parent;
  private final int depth;
  private final Set<Class<? extends Relation>> kinds = new HashSet<>();

  Origin(String alias, @Nullable Origin parent) {
    this.alias = alias;
    this.parent = parent;
    depth = parent == null ? 0 : parent.depth + 1;
  }

  /** The lowest origin that covers both. Null stands for an unknown one, and covers nothing. */
  public static @Nullable Origin covering(@Nullable Origin left, @Nullable Origin right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    Origin one = left;
    Origin other = right;
    while (!one.equals(other)) {
      if (one.depth > other.depth) {
        one = Objects.requireNonNull(one.parent);
      } else {
        other = Objects.requireNonNull(other.parent);
      }
    }
    return one;
  }

  /** From the lower origin up to the higher, without that. */
  public static List<Origin> between(@Nullable Origin lower, @Nullable Origin higher) {
    List<Origin> origins = new ArrayList<>();
    for (Origin origin = lower; origin != null && !origin.equals(higher); origin = origin.parent) {
      origins.add(origin);
    }
    return origins;
  }

  /** Empty for the whole plan, which is above all others. */
  public String alias() {
    return alias;
  }

  public @Nullable Origin parent() {
    return parent;
  }

  /** The kinds of relation that it was bound to. */
  public Set<Class<? extends Relation>> kinds() {
    return Collections.unmodifiableSet(kinds);
  }

  /** Whether it does no more than filter, project and sort. */
  public boolean isPlain() {
    return Set.of(Relation.Filter.class, Relation.Project.class, Relation.Sort.class)
        .containsAll(kinds);
  }

  /** The filter that takes this origin's rows, with only plain origins between them. */
  public @Nullable Origin filterAbove() {
    if (parent == null || !parent.isPlain()) {
      return null;
    }
    return parent.kinds.contains(Relation.Filter.class) ? parent : parent.filterAbove();
  }

  void add(Relation relation) {
    kinds.add(relation.getClass());
  }
}
