package dev.narrows.spark.stages;

import com.google.common.collect.Iterators;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.execution.Rows;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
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

  Iterator<T> ofBatches(Iterator<byte[]> batches);

  Iterator<T> ofRows(Iterator<InternalRow> rows);

  int rowCount(T item);

  record AsBytes(List<DataType> types) implements Delivery<byte[]> {
    @Override
    public ClassTag<byte[]> tag() {
      return ClassTag.apply(byte[].class);
    }

    @Override
    public Iterator<byte[]> ofBatches(Iterator<byte[]> batches) {
      return batches;
    }

    @Override
    public Iterator<byte[]> ofRows(Iterator<InternalRow> rows) {
      return EncodedBatches.encode(rows, types);
    }

    @Override
    public int rowCount(byte[] batch) {
      return EncodedBatches.rowCount(batch);
    }
  }

  record AsRows(List<DataType> types) implements Delivery<InternalRow> {
    @Override
    public ClassTag<InternalRow> tag() {
      return ClassTag.apply(InternalRow.class);
    }

    @Override
    public Iterator<InternalRow> ofBatches(Iterator<byte[]> batches) {
      return Rows.decode(batches, types);
    }

    @Override
    public Iterator<InternalRow> ofRows(Iterator<InternalRow> rows) {
      return rows;
    }

    @Override
    public int rowCount(InternalRow row) {
      return 1;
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
    public Iterator<ColumnarBatch> ofBatches(Iterator<byte[]> batches) {
      List<DataType> types = Types.members(schema);
      return Iterators.transform(batches, batch -> EncodedBatches.decode(batch, types));
    }

    @Override
    public int rowCount(ColumnarBatch batch) {
      return batch.numRows();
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
