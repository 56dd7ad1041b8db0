package dev.narrows.executor.optimizer.estimate;

import dev.narrows.executor.function.HashBucket;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Call;
import dev.narrows.executor.plan.Expression.Case;
import dev.narrows.executor.plan.Expression.Literal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The probable size of a relation. A column is looked into only when it is asked for. */
public final class Estimate {
  private static final double TYPICAL_DATE_PARTS = 24;

  private final double rows;
  private final Function<Column, ColumnEstimate> source;
  private final Map<Column, ColumnEstimate> columns = new HashMap<>();

  /** Never fewer than one row, so that an error in one factor does not hide all the others. */
  public Estimate(double rows, Function<Column, ColumnEstimate> source) {
    this.rows = Math.clamp(rows, 1, 1e100);
    this.source = source;
  }

  public double rows() {
    return rows;
  }

  public ColumnEstimate column(Column column) {
    return columns.computeIfAbsent(column, _ -> source.apply(column).within(rows));
  }

  /** A function has at most as many values as its arguments together. */
  public ColumnEstimate of(Expression expression) {
    if (expression instanceof Column column) {
      return column(column);
    }
    List<ColumnEstimate> inputs = expression.columns().stream().map(this::column).toList();
    double distinct =
        expression instanceof Case branching && hasConstantResults(branching)
            ? branching.branches().size() + 1
            : combinations(inputs);
    if (expression instanceof Call(HashBucket bucket, _)) {
      distinct = Math.min(distinct, bucket.buckets());
    } else if (expression instanceof Call call) {
      distinct =
          switch (call.function().name()) {
            case "extract" -> Math.min(distinct, TYPICAL_DATE_PARTS);
            case "cast", "spark_cast", "spark_unscaled" ->
                Math.min(distinct, of(call.arguments().getFirst()).distinct());
            // Somewhere between one value and all of them, whatever the unit.
            case "round_temporal", "round_calendar" -> Math.sqrt(distinct);
            default -> distinct;
          };
    }
    ColumnEstimate.Origin origin =
        inputs.size() == 1 ? inputs.getFirst().origin() : new ColumnEstimate.Origin(rows);
    return ColumnEstimate.unknown(expression.type(), distinct, origin).within(rows);
  }

  /** The distinct combinations of some columns of this relation. */
  public double combinations(Collection<ColumnEstimate> keys) {
    Map<ColumnEstimate.Origin, Double> byOrigin = new LinkedHashMap<>();
    for (ColumnEstimate key : keys) {
      byOrigin.merge(
          key.origin(),
          key.distinct(),
          (others, own) -> Math.max(others, Math.min(others * own, key.originRows())));
    }
    return Math.min(
        rows, byOrigin.values().stream().reduce(1.0, (first, second) -> first * second));
  }

  /** After a condition that keeps this fraction of the rows, whatever their values. */
  Estimate thinned(double kept) {
    return new Estimate(rows * kept, column -> column(column).thinned(rows, kept));
  }

  private static boolean hasConstantResults(Case branching) {
    return branching.otherwise() instanceof Literal
        && branching.branches().stream().allMatch(branch -> branch.result() instanceof Literal);
  }
}
