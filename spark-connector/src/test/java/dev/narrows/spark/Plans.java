package dev.narrows.spark;

import dev.narrows.spark.planning.Fallbacks;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** Looks at a query as its user would. */
public final class Plans {
  private Plans() {}

  /** The names of the plan's nodes, from the root down. */
  public static List<String> nodes(Dataset<?> query) {
    return Fallbacks.nodes(query.queryExecution().executedPlan()).stream()
        .map(SparkPlan::nodeName)
        .map(String::strip)
        .toList();
  }

  public static List<String> reasons(Dataset<?> query) {
    return Fallbacks.of(query.queryExecution().executedPlan()).stream()
        .map(Fallbacks.Fallback::reason)
        .toList();
  }

  public static List<String> rows(Dataset<?> query) {
    return query.collectAsList().stream().map(Object::toString).toList();
  }

  public static <T> T withoutNarrows(SparkSession session, Supplier<T> job) {
    session.conf().set(Settings.ENABLED, false);
    try {
      return job.get();
    } finally {
      session.conf().unset(Settings.ENABLED);
    }
  }
}
