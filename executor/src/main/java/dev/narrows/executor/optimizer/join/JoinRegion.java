package dev.narrows.executor.optimizer.join;

import dev.narrows.executor.optimizer.estimate.Estimates;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.JoinType;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.SharedBuilds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The leaves and conjuncts of adjacent joins that may be reordered: inner joins, and the left,
 * semi, anti and mark joins that commute with them. Any other join is a region by itself, but one
 * that builds on a shared table stays as it is.
 */
final class JoinRegion {
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<Expression> conjuncts = new ArrayList<>();
  private final UnaryOperator<Relation> planLeaf;
  private final Estimates estimates;
  private int spareLeaves = Long.SIZE - 1;

  /** The root is a join, under any number of filters that are not volatile. */
  JoinRegion(Relation root, UnaryOperator<Relation> planLeaf, Estimates estimates) {
    this.planLeaf = planLeaf;
    this.estimates = estimates;
    Relation top = root;
    while (top instanceof Filter filter) {
      top = filter.input();
    }
    if (top instanceof Join join && !commutes(join)) {
      addLeaf(join.left(), null);
      addLeaf(join.right(), join);
      addFilters(root);
    } else {
      add(root);
    }
  }

  static boolean isRoot(Relation relation) {
    return (relation instanceof Join join && SharedBuilds.tableOf(join).isEmpty())
        || (relation instanceof Filter filter
            && !filter.condition().isVolatile()
            && isRoot(filter.input()));
  }

  List<Leaf> leaves() {
    return leaves;
  }

  /** In the order in which the original plan tests them. */
  List<Expression> conjuncts() {
    return conjuncts;
  }

  private void addFilters(Relation relation) {
    if (relation instanceof Filter(Relation input, Expression condition)) {
      addFilters(input);
      conjuncts.addAll(condition.conjuncts());
    }
  }

  private void add(Relation relation) {
    if (spareLeaves == 0 || !continuesRegion(relation)) {
      addLeaf(relation, null);
    } else if (relation instanceof Join join) {
      spareLeaves--;
      add(join.left());
      if (join.type() == JoinType.INNER) {
        add(join.right());
        conjuncts.addAll(join.condition().conjuncts());
      } else {
        addLeaf(join.right(), join);
      }
    } else if (relation instanceof Filter(Relation input, Expression condition)) {
      add(input);
      conjuncts.addAll(condition.conjuncts());
    }
  }

  private void addLeaf(Relation relation, @Nullable Join attachment) {
    Relation planned = planLeaf.apply(relation);
    leaves.add(new Leaf(planned, estimates.of(planned), attachment));
  }

  private static boolean continuesRegion(Relation relation) {
    return switch (relation) {
      case Join join -> commutes(join) && SharedBuilds.tableOf(join).isEmpty();
      case Filter filter -> !filter.condition().isVolatile() && continuesRegion(filter.input());
      default -> false;
    };
  }

  /** A join that can fail must not move to where it would see more rows. */
  static boolean commutes(Join join) {
    return switch (join.type()) {
      case INNER -> !join.condition().isVolatile();
      case LEFT, LEFT_SEMI, LEFT_ANTI, LEFT_MARK ->
          join.expressions().stream().noneMatch(each -> each.canFail() || each.isVolatile());
      default -> false;
    };
  }
}
