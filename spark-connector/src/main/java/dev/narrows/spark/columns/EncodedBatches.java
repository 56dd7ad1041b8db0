package dev.narrows.spark.columns;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Batches of rows as bytes. They hold no schema, so their reader must know the types. */
public final class EncodedBatches {
  private EncodedBatches() {}

  /**
   * Takes rows only as batches are asked for, which may throw {@link BatchTooLarge}. None is empty.
   */
  public static Iterator<byte[]> encode(Iterator<InternalRow> rows, List<DataType> types) {
    return new RowEncoder(rows, types);
  }

  /** As {@link #encode}, without making rows. */
  public static Iterator<byte[]> encodeColumnar(
      Iterator<ColumnarBatch> batches, List<DataType> types) {
    return new VectorEncoder(batches, types);
  }

  /** The batch reads the array in place, for as long as it is used. It need not be closed. */
  public static ColumnarBatch decode(byte[] batch, List<DataType> types) {
    BatchReader reader = new BatchReader(batch);
    ColumnVector[] columns = reader.columns(types);
    reader.requireEnd();
    return new ColumnarBatch(columns, reader.rowCount());
  }

  /** A batch of the columns at these positions. */
  public static byte[] select(byte[] batch, List<DataType> types, List<Integer> positions) {
    BatchReader reader = new BatchReader(batch);
    List<EncodedColumn> columns = reader.locate(types);
    BatchAssembler assembler = new BatchAssembler();
    positions.forEach(position -> columns.get(position).addTo(assembler));
    return assembler.assemble(reader.rowCount());
  }

  public static int rowCount(byte[] batch) {
    return Math.toIntExact(IpcMessages.recordBatch(batch).length());
  }
}
