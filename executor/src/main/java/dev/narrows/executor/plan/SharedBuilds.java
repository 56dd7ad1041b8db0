package dev.narrows.executor.plan;

import java.util.Optional;

/** Finds the joins whose index many runs can share. See {@link Table#isShared}. */
public final class SharedBuilds {
  private SharedBuilds() {}

  /** The table that the join builds on, if its probing leaves no mark on the build side. */
  public static Optional<Table> tableOf(Relation.Join join) {
    return join.type().outputsLeft() && !join.type().keepsUnmatchedRight()
        ? tableBehind(join.right())
        : Optional.empty();
  }

  /** The shared table whose rows these are, row by row and the same in every run. */
  public static Optional<Table> tableBehind(Relation relation) {
    return switch (relation) {
      case Relation.Scan scan when scan.table().isShared() && isRepeatable(scan) ->
          Optional.of(scan.table());
      case Relation.Filter _, Relation.Project _ when isRepeatable(relation) ->
          tableBehind(relation.inputs().getFirst());
      default -> Optional.empty();
    };
  }

  private static boolean isRepeatable(Relation relation) {
    return relation.expressions().stream().noneMatch(Expression::isVolatile);
  }
}
