package dev.narrows.spark.execution;

import dev.narrows.spark.translator.expression.Scala;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowToColumnarEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The form in which Spark takes a fragment's rows, whether they come from Narrows or a rerun. */
sealed interface Delivery<T> extends Serializable {
  ClassTag<T> tag();

  Iterator<T> ofBatches(Iterator<ColumnarBatch> batches);

  Iterator<T> ofRows(Iterator<InternalRow> rows);

  record AsRows(List<DataType> types) implements Delivery<InternalRow> {
    @Override
    public ClassTag<InternalRow> tag() {
      return ClassTag.apply(InternalRow.class);
    }

    @Override
    public Iterator<InternalRow> ofBatches(Iterator<ColumnarBatch> batches) {
      return Rows.of(batches, types);
    }

    @Override
    public Iterator<InternalRow> ofRows(Iterator<InternalRow> rows) {
      return rows;
    }
  }

  /** Spark's generated code reads these in place, as it does those of its own scans. */
  record AsBatches(StructType schema, int batchSize) implements Delivery<ColumnarBatch> {
    /** Spark's own vectors, which a rerun fills, lack void, and some types when they are nested. */
    static boolean suits(List<DataType> types) {
      return types.stream().allMatch(AtomicType.class::isInstance);
    }

    @Override
    public ClassTag<ColumnarBatch> tag() {
      return ClassTag.apply(ColumnarBatch.class);
    }

    @Override
    public Iterator<ColumnarBatch> ofBatches(Iterator<ColumnarBatch> batches) {
      return batches;
    }

    @Override
    public Iterator<ColumnarBatch> ofRows(Iterator<InternalRow> rows) {
      SQLMetric unshown = new SQLMetric("sum", 0);
      return CollectionConverters.asJava(
          new RowToColumnarEvaluatorFactory(
                  /* enableOffHeapColumnVector= */ false, batchSize, schema, unshown, unshown)
              .createEvaluator()
              .eval(
                  TaskContext.getPartitionId(),
                  Scala.seq(List.of(CollectionConverters.asScala(rows)))));
    }
  }
}
