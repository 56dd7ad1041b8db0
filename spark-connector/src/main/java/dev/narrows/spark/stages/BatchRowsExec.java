package dev.narrows.spark.stages;

import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.execution.CollectJob;
import dev.narrows.spark.execution.InputBatches;
import dev.narrows.spark.execution.NarrowsExec;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Collects its child's batches for a broadcast, each as a row of one binary. */
public final class BatchRowsExec extends NarrowsExec {
  public BatchRowsExec(Seq<Attribute> output, Seq<SparkPlan> children, String identity) {
    super(output, children, identity);
  }

  static BatchRowsExec of(SparkPlan child) {
    return new BatchRowsExec(
        Scala.seq(Types.columns(List.of(DataTypes.BinaryType))), Scala.seq(List.of(child)), "");
  }

  /** The number is that of the child's rows, which Spark reports and limits. */
  @Override
  public Tuple2<Object, scala.collection.Iterator<InternalRow>> executeCollectIterator() {
    List<byte[]> batches = CollectJob.run(batches());
    long rows = batches.stream().mapToLong(EncodedBatches::rowCount).sum();
    return new Tuple2<>(
        rows, CollectionConverters.asScala(batches.stream().map(BatchRowsExec::toRow).iterator()));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return batches().toJavaRDD().map(BatchRowsExec::toRow).rdd();
  }

  @Override
  protected NarrowsExec withChildren(Seq<SparkPlan> newChildren) {
    return new BatchRowsExec(output(), newChildren, "");
  }

  private RDD<byte[]> batches() {
    SparkPlan child = children().head();
    return child instanceof NarrowsFragmentExec fragment
        ? fragment.executeEncoded()
        : InputBatches.encode(child).rdd();
  }

  private static InternalRow toRow(byte[] batch) {
    UnsafeRowWriter writer = new UnsafeRowWriter(1, batch.length + Long.BYTES);
    writer.reset();
    writer.write(0, batch);
    return writer.getRow();
  }
}
