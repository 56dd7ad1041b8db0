package dev.narrows.executor.optimizer;

import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.JoinType;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.SharedBuilds;

/**
 * Turns every right join into its left twin, so that later rules know half as many types, and drops
 * the check for several matches, and the search for none, where the plan rules them out.
 */
final class NormalizeJoinTypes implements Rule {
  @Override
  public Relation apply(Relation relation) {
    if (!(relation instanceof Join join)) {
      return relation;
    }
    return switch (join.type()) {
      case RIGHT, RIGHT_SEMI, RIGHT_ANTI, RIGHT_SINGLE, RIGHT_MARK -> apply(join.mirrored());
      case LEFT_SINGLE -> UniqueKeys.matchesAtMostOnce(join) ? apply(join.as(JoinType.LEFT)) : join;
      case LEFT ->
          join.condition().equals(Literal.TRUE) && UniqueKeys.hasExactlyOneRow(join.right())
              ? join.as(JoinType.INNER)
              : join;
      case INNER -> probesWithSharedTable(join) ? join.mirrored() : join;
      default -> join;
    };
  }

  private static boolean probesWithSharedTable(Join join) {
    return SharedBuilds.tableBehind(join.left()).isPresent()
        && SharedBuilds.tableBehind(join.right()).isEmpty();
  }
}
