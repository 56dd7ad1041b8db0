package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Settings;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.planning.Sales;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** Queries over {@link Sales} in stages mode. */
final class Staged {
  private Staged() {}

  static SparkSession session(boolean adaptive) {
    SparkSession session = Sales.session();
    session.conf().set(Settings.MODE, "stages");
    session.conf().set("spark.sql.adaptive.enabled", adaptive);
    session.conf().set("spark.sql.shuffle.partitions", 5);
    return session;
  }

  /** Requires Spark's answer with nothing left to Spark, and gives the operators that ran. */
  static List<SparkPlan> offloadedWhole(SparkSession session, String sql) {
    Comparison comparison = Comparison.of(session.sql(sql));
    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
    assertThat(comparison.isOffloadedWhole())
        .as("Whole, despite %s", comparison.reasons())
        .isTrue();
    return Fallbacks.nodes(comparison.ours().plan());
  }

  static List<String> names(List<SparkPlan> nodes) {
    return nodes.stream().map(SparkPlan::nodeName).toList();
  }

  /** The rows of each partition, in their order. */
  static List<List<String>> partitions(Dataset<Row> query) {
    return query.javaRDD().map(row -> row.toString()).glom().collect();
  }
}
