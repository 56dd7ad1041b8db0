package dev.narrows.spark.execution;

import dev.narrows.spark.client.Figure;
import dev.narrows.spark.client.RunSummary;
import dev.narrows.spark.translator.expression.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/** What Spark's SQL tab shows of one node, which comes from the summaries of runs. */
public final class OperatorMetrics implements Serializable {
  /** Spark's value for a size or a time that nothing has reported. */
  private static final long UNSET = -1;

  private final @Nullable String alias;
  private final EnumMap<Figure, SQLMetric> metrics = new EnumMap<>(Figure.class);

  /**
   * @param alias that of the node's relation, or null for a node that stands for the whole plan
   */
  OperatorMetrics(SparkContext context, @Nullable String alias, boolean readsFiles) {
    this.alias = alias;
    metrics.put(Figure.ROWS, SQLMetrics.createMetric(context, "number of output rows"));
    metrics.put(Figure.NANOSECONDS, SQLMetrics.createNanoTimingMetric(context, "time", UNSET));
    metrics.put(
        Figure.PEAK_MEMORY_BYTES, SQLMetrics.createSizeMetric(context, "peak memory", UNSET));
    metrics.put(Figure.SPILLED_BYTES, SQLMetrics.createSizeMetric(context, "spill size", UNSET));
    if (readsFiles) {
      metrics.put(Figure.BYTES_READ, SQLMetrics.createSizeMetric(context, "bytes read", UNSET));
      metrics.put(
          Figure.BYTES_SKIPPED, SQLMetrics.createSizeMetric(context, "bytes skipped", UNSET));
    }
  }

  /**
   * Shows a run from the driver. A task would report every metric that it was given, and so turn a
   * figure that is unknown into zero.
   */
  static void post(SparkContext context, List<OperatorMetrics> nodes, RunSummary run) {
    List<SQLMetric> known = nodes.stream().flatMap(node -> node.add(run).stream()).toList();
    SQLMetrics.postDriverMetricUpdates(
        context, context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()), Scala.seq(known));
  }

  /** Returns the metrics for which the run has a figure. */
  public List<SQLMetric> add(RunSummary run) {
    Map<Figure, Long> figures =
        alias == null ? run.total() : run.relations().getOrDefault(alias, Map.of());
    List<SQLMetric> known = new ArrayList<>();
    figures.forEach(
        (figure, value) -> {
          SQLMetric metric = metrics.get(figure);
          if (metric != null) {
            metric.add(value.longValue());
            known.add(metric);
          }
        });
    return known;
  }

  scala.collection.immutable.Map<String, SQLMetric> byKey() {
    return Scala.map(
        metrics.entrySet().stream()
            .collect(Collectors.toMap(entry -> keyOf(entry.getKey()), Map.Entry::getValue)));
  }

  /** Listeners know Spark's own metrics by these keys. */
  private static String keyOf(Figure figure) {
    return switch (figure) {
      case ROWS -> "numOutputRows";
      case ROWS_READ -> "numInputRows";
      case NANOSECONDS -> "time";
      case BYTES_READ -> "bytesRead";
      case BYTES_SKIPPED -> "bytesSkipped";
      case PEAK_MEMORY_BYTES -> "peakMemory";
      case SPILLED_BYTES -> "spillSize";
    };
  }
}
