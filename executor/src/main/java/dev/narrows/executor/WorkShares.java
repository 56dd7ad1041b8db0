package dev.narrows.executor;

import dev.narrows.executor.operator.unnest.SeriesSource;
import dev.narrows.executor.optimizer.Estimator;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Relation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Guesses how a run's work is divided among the relations of its plan, for its progress. Work is
 * counted in the rows that pipelines start from. Every run pays for this, so it asks for no
 * estimate but those of groupings, which the run needs anyway.
 */
final class WorkShares {
  /** What a row that is sorted, grouped or framed costs, beside one that is scanned. */
  private static final double STORED_ROW_COST = 3;

  private static final double FILTER_SELECTIVITY = 0.25;

  /** How much more a recursion's rounds cost than its initial rows. */
  private static final double ROUNDS_COST = 9;

  /** Keeps sums finite, however many rows a plan is thought to have. */
  private static final double MOST_ROWS = 1e18;

  /**
   * @param work includes that of the inputs
   */
  private record Size(double rows, double work) {}

  private final Estimator estimator;
  private final IdentityHashMap<Relation, Double> fractions = new IdentityHashMap<>();
  private final Map<Integer, Double> sharedRows = new HashMap<>();

  WorkShares(Relation root, Estimator estimator) {
    this.estimator = estimator;
    var _ = measure(root);
  }

  /** A relation's part of the work that its consumer has left when the relation's turn comes. */
  double of(Relation relation) {
    return fractions.getOrDefault(relation, 1.0);
  }

  private Size measure(Relation relation) {
    List<Relation> inputs = inputsInTurn(relation);
    List<Size> sizes = inputs.stream().map(this::measure).toList();
    double rows = Math.clamp(rows(relation, sizes), 1, MOST_ROWS);
    double work = ownWork(relation, rows, sizes);
    for (int index = inputs.size() - 1; index >= 0; index--) {
      work += sizes.get(index).work();
      fractions.put(inputs.get(index), sizes.get(index).work() / work);
    }
    return new Size(rows, work);
  }

  /** Those that run once, in the order in which they do. */
  private List<Relation> inputsInTurn(Relation relation) {
    return switch (relation) {
      case Relation.Join join -> List.of(join.right(), join.left());
      case Relation.Recursion recursion -> List.of(recursion.initial());
      case Relation.Shared shared when sharedRows.containsKey(shared.id()) -> List.of();
      default -> relation.inputs();
    };
  }

  private double rows(Relation relation, List<Size> inputs) {
    double most = inputs.stream().mapToDouble(Size::rows).max().orElse(1);
    return switch (relation) {
      case Relation.Scan scan ->
          scan.table().rowCount()
              * (scan.filter().equals(Expression.Literal.TRUE) ? 1 : FILTER_SELECTIVITY);
      case Relation.Values values -> values.rows().size();
      case Relation.Filter _ -> most * FILTER_SELECTIVITY;
      case Relation.Aggregate aggregate ->
          aggregate.keys().isEmpty() ? 1 : estimator.rows(aggregate);
      case Relation.TopN top -> Math.min(most, (double) top.count());
      case Relation.Limit limit -> Math.min(most, (double) limit.count());
      case Relation.UnionAll _ -> inputs.stream().mapToDouble(Size::rows).sum();
      case Relation.Unnest unnest ->
          SeriesSource.of(unnest).map(source -> (double) source.series().length()).orElse(most);
      case Relation.Shared shared -> sharedRows.computeIfAbsent(shared.id(), _ -> most);
      default -> most;
    };
  }

  /** Nothing for an operator whose work is done in the pipelines of its inputs. */
  private static double ownWork(Relation relation, double rows, List<Size> inputs) {
    return switch (relation) {
      case Relation.Scan scan -> Math.max(1, (double) scan.table().rowCount());
      case Relation.Sort _, Relation.TopN _, Relation.Window _, Relation.Aggregate _ ->
          STORED_ROW_COST * rows;
      case Relation.Recursion _ -> Math.min(ROUNDS_COST * inputs.getFirst().work(), MOST_ROWS);
      case Relation.Unnest unnest when SeriesSource.of(unnest).isPresent() -> rows;
      case Relation.Shared _ -> rows;
      default -> inputs.isEmpty() ? rows : 0;
    };
  }
}
