package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.report.CoverageReport;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.verify.PlainValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** A session of its own, in which each query must give the same with Narrows and without. */
final class BothWays {
  /** Who gave the answer. */
  enum Fate {
    OFFLOADED,
    /** Narrows failed, and Spark answered. */
    RERUN,
    /** Narrows failed, and so did Spark. */
    FAILED,
    /** Some of it was never offloaded. */
    LEFT
  }

  private record Answer(List<String> rows, boolean failed) {}

  final SparkSession spark = Sessions.with(Sessions.QUICK, Map.of(Settings.RERUN, "true"));

  BothWays set(String key, String value) {
    spark.conf().set(key, value);
    return this;
  }

  /** Writes with Spark alone, and gives the path. */
  String write(String query, Path folder, String... partitionColumns) {
    set(Settings.ENABLED, "false");
    spark
        .sql(query)
        .write()
        .mode("append")
        .partitionBy(partitionColumns)
        .parquet(folder.toString());
    return folder.toString();
  }

  Fate sql(String query) {
    return run(spark.sql(query));
  }

  Fate read(String path, String schema) {
    return run(spark.read().schema(schema).parquet(path));
  }

  /** The fate is that in the default mode. */
  Fate run(Dataset<Row> query) {
    set(Settings.ENABLED, "false");
    Answer expected = answer(query);
    set(Settings.ENABLED, "true");
    set(Settings.MODE, "stages");
    assertThat(answer(query)).as("By partitions: %s", query.schema().sql()).isEqualTo(expected);
    set(Settings.MODE, "auto");
    Coverage.reset();
    Answer actual = answer(query);
    CoverageReport report = Coverage.report();
    assertThat(actual).as("%s", query.schema().sql()).isEqualTo(expected);
    if (report.rerun() > 0) {
      return actual.failed() ? Fate.FAILED : Fate.RERUN;
    }
    return report.whollyOffloaded() > 0 ? Fate.OFFLOADED : Fate.LEFT;
  }

  void assertOffloaded(Dataset<Row> query) {
    assertThat(run(query)).as(this::reasons).isEqualTo(Fate.OFFLOADED);
  }

  void assertLeft(Dataset<Row> query, String reason) {
    assertThat(run(query)).isEqualTo(Fate.LEFT);
    assertThat(reasons()).contains(reason);
  }

  /** Why the last query was left to Spark or run again. */
  String reasons() {
    return Coverage.report().fallbacks().toString();
  }

  /** The values as Spark holds them, since some of its classes for users round them. */
  static List<InternalRow> collect(Dataset<Row> query) {
    // A Dataset keeps its plan, so each run needs a new one.
    QueryExecution execution = query.as("again").queryExecution();
    return List.of(
        SQLExecution.withNewExecutionId(
            execution, Option.empty(), () -> execution.executedPlan().executeCollect()));
  }

  private static Answer answer(Dataset<Row> query) {
    List<DataType> types = Types.members(query.schema());
    try {
      return new Answer(
          collect(query).stream()
              .map(row -> PlainValues.of(row, types).toString())
              .sorted()
              .toList(),
          false);
    } catch (Exception failure) {
      String kind = failure instanceof SparkThrowable coded ? coded.getCondition() : "";
      return new Answer(List.of(failure.getClass().getName() + " " + kind), true);
    }
  }
}
