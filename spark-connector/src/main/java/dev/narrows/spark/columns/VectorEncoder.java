package dev.narrows.spark.columns;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Encodes Spark's columnar batches. It is done with each before it asks for the next. */
final class VectorEncoder extends BatchEncoder {
  private static final int MOST_STRIDE_ROWS = 1024;
  private static final int STRIDE_BYTES = 64 << 10;

  private final Iterator<ColumnarBatch> batches;
  private final List<DataType> types;
  private ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0], 0);
  private int position;
  private int end;

  /** A vector does not tell its size, so the last rows' size decides how many are taken next. */
  private int stride = 1;

  VectorEncoder(Iterator<ColumnarBatch> batches, List<DataType> types) {
    super(types);
    this.batches = batches;
    this.types = types;
  }

  @Override
  public boolean hasNext() {
    while (position == end && batches.hasNext()) {
      batch = batches.next();
      position = 0;
      end = batch.numRows();
    }
    return position < end;
  }

  @Override
  void writeSome() {
    int count = Math.min(stride, end - position);
    long bytes =
        write(
            count,
            column -> new VectorValues(batch.column(column), types.get(column), position, count));
    position += count;
    long fitting = (long) count * STRIDE_BYTES / bytes;
    stride = (int) Math.max(1, Math.min(fitting, Math.min(2 * stride, MOST_STRIDE_ROWS)));
  }
}
