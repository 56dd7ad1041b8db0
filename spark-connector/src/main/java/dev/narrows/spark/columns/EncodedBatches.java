package dev.narrows.spark.columns;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Batches of rows as bytes. They hold no schema, so their reader must know the types. */
public final class EncodedBatches {
  /** Large enough to hide the cost of sending a batch. */
  private static final int FULL_BYTES = 512 << 10;

  private EncodedBatches() {}

  /** Takes rows only as batches are asked for. No batch is empty. */
  public static Iterator<byte[]> encode(Iterator<InternalRow> rows, List<DataType> types) {
    ColumnWriter[] writers = types.stream().map(ColumnWriter::of).toArray(ColumnWriter[]::new);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return rows.hasNext();
      }

      @Override
      public byte[] next() {
        if (!rows.hasNext()) {
          throw new NoSuchElementException();
        }
        return nextBatch(rows, writers);
      }
    };
  }

  /** The batch reads the array in place, for as long as it is used. It need not be closed. */
  public static ColumnarBatch decode(byte[] batch, List<DataType> types) {
    BatchReader reader = new BatchReader(batch);
    ColumnVector[] columns = reader.columns(types);
    reader.requireEnd();
    return new ColumnarBatch(columns, reader.rowCount());
  }

  public static int rowCount(byte[] batch) {
    return Math.toIntExact(IpcMessages.recordBatch(batch).length());
  }

  private static byte[] nextBatch(Iterator<InternalRow> rows, ColumnWriter[] writers) {
    int count = 0;
    // A byte for each row bounds a batch that has no columns.
    long bytes = 0;
    do {
      bytes += 1 + StructWriter.writeAll(rows.next(), writers);
      count++;
    } while (bytes < FULL_BYTES && rows.hasNext());
    BatchAssembler batch = new BatchAssembler();
    for (ColumnWriter writer : writers) {
      writer.drainTo(batch);
    }
    return batch.assemble(count);
  }
}
