package dev.narrows.spark.execution;

import com.google.common.collect.Iterators;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.translator.expression.Scala;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.Seq;

/** Turns batches into the rows that Spark's operators read. */
public final class Rows {
  /** Below this many values, generating code takes longer than it saves. */
  private static final long FEW_VALUES = 50_000;

  private Rows() {}

  /** Each row is valid until the next is asked for. */
  static Iterator<InternalRow> of(Iterator<ColumnarBatch> batches, List<DataType> types) {
    return of(batches, UnsafeProjection.create(columns(types)));
  }

  static Iterator<InternalRow> of(Iterator<ColumnarBatch> batches, UnsafeProjection projection) {
    return Iterators.transform(
        Iterators.concat(Iterators.transform(batches, ColumnarBatch::rowIterator)),
        projection::apply);
  }

  public static Iterator<InternalRow> decode(Iterator<byte[]> batches, List<DataType> types) {
    return of(Iterators.transform(batches, batch -> EncodedBatches.decode(batch, types)), types);
  }

  public static InternalRow[] collect(List<byte[]> encoded, List<DataType> types) {
    List<ColumnarBatch> batches =
        encoded.stream().map(batch -> EncodedBatches.decode(batch, types)).toList();
    long values = batches.stream().mapToLong(ColumnarBatch::numRows).sum() * types.size();
    UnsafeProjection projection =
        values < FEW_VALUES
            ? InterpretedUnsafeProjection.createProjection(columns(types))
            : UnsafeProjection.create(columns(types));
    List<InternalRow> rows = new ArrayList<>();
    for (ColumnarBatch batch : batches) {
      batch.rowIterator().forEachRemaining(row -> rows.add(projection.apply(row).copy()));
    }
    return rows.toArray(InternalRow[]::new);
  }

  private static Seq<Expression> columns(List<DataType> types) {
    return Scala.seq(
        IntStream.range(0, types.size())
            .mapToObj(index -> new BoundReference(index, types.get(index), true))
            .toList());
  }
}
