package dev.narrows.executor.optimizer.estimate;

import dev.narrows.executor.function.number.Series;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.plan.Generator;
import dev.narrows.executor.plan.Relation.Unnest;
import java.util.HashMap;
import java.util.Map;

/** Estimates an unnest. Only a constant series tells how long it is. */
final class GeneratedRows {
  private static final double TYPICAL_LENGTH = 10;

  private GeneratedRows() {}

  static Estimate of(Unnest unnest, Estimate input) {
    double length = unnest.generators().stream().mapToDouble(GeneratedRows::length).max().orElse(1);
    double rows = input.rows() * Math.max(1, length);
    ColumnEstimate.Origin origin = new ColumnEstimate.Origin(rows);
    Map<Column, ColumnEstimate> generated = new HashMap<>();
    unnest.generators().forEach(each -> generated.put(each.column(), values(each, origin)));
    return new Estimate(
        rows,
        column -> generated.containsKey(column) ? generated.get(column) : input.column(column));
  }

  private static double length(Generator generator) {
    return generator.kind() == Generator.Kind.ORDINALITY
        ? 0
        : generator.constantSeries().map(series -> (double) series.length()).orElse(TYPICAL_LENGTH);
  }

  private static ColumnEstimate values(Generator generator, ColumnEstimate.Origin origin) {
    Series series = generator.constantSeries().orElse(null);
    if (series == null || series.length() == 0) {
      return ColumnEstimate.unknown(generator.column().type(), origin.rows(), origin);
    }
    long last = series.at(series.length() - 1);
    return ColumnEstimate.of(
        new ColumnStatistics(
            (double) series.length(),
            0,
            Math.min(series.start(), last),
            Math.max(series.start(), last),
            Long.BYTES,
            false),
        origin);
  }
}
