package dev.narrows.spark.execution;

import dev.narrows.spark.columns.BatchTooLarge;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.translator.expression.Types;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;

/** The rows of one of Spark's operators, encoded in that operator's own tasks. */
final class InputBatches {
  private InputBatches() {}

  static JavaRDD<BatchShuffle.Numbered> of(SparkPlan input, int number) {
    List<DataType> types = Types.members(input.schema());
    if (unwrapped(input) instanceof ColumnarToRowExec toRows) {
      SQLMetric rowCount = toRows.longMetric("numOutputRows");
      return unwrapped(toRows.child())
          .executeColumnar()
          .toJavaRDD()
          .map(
              batch -> {
                rowCount.add((long) batch.numRows());
                return batch;
              })
          .mapPartitions(
              batches -> numbered(EncodedBatches.encodeColumnar(batches, types), number));
    }
    return input
        .execute()
        .toJavaRDD()
        .mapPartitions(rows -> numbered(EncodedBatches.encode(rows, types), number));
  }

  /** Without the nodes that only mark where generated code begins and ends. */
  private static SparkPlan unwrapped(SparkPlan plan) {
    return plan instanceof WholeStageCodegenExec || plan instanceof InputAdapter
        ? plan.children().head()
        : plan;
  }

  private static Iterator<BatchShuffle.Numbered> numbered(Iterator<byte[]> batches, int number) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return batches.hasNext();
      }

      @Override
      public BatchShuffle.Numbered next() {
        try {
          return new BatchShuffle.Numbered(number, batches.next());
        } catch (BatchTooLarge failure) {
          throw new NarrowsFailure("LIMIT_EXCEEDED", failure.getMessage());
        }
      }
    };
  }
}
