package dev.narrows.spark.columns;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Adds columns to encoded batches, whose own columns are copied as they are. */
public final class ColumnAppender {
  private final List<DataType> types;
  private final ColumnWriter[] writers;

  public ColumnAppender(List<DataType> types, List<DataType> addedTypes) {
    this.types = types;
    writers = addedTypes.stream().map(ColumnWriter::of).toArray(ColumnWriter[]::new);
  }

  /** A batch keeps its number of rows, so only values of a fixed size keep it small. */
  public static boolean canAdd(DataType type) {
    return type instanceof NumericType
        || type instanceof BooleanType
        || type instanceof DateType
        || type instanceof TimestampType
        || type instanceof TimestampNTZType;
  }

  /** Takes one of the added rows for each row of the batch. */
  public byte[] append(byte[] batch, Iterator<InternalRow> added) {
    BatchReader reader = new BatchReader(batch);
    int rows = reader.rowCount();
    for (int row = 0; row < rows; row++) {
      InternalRow values = added.next();
      for (int column = 0; column < writers.length; column++) {
        writers[column].write(values, column);
      }
    }

    BatchAssembler assembler = new BatchAssembler();
    reader.locate(types).forEach(column -> column.addTo(assembler));
    for (ColumnWriter writer : writers) {
      writer.drainTo(assembler);
    }
    return assembler.assemble(rows);
  }
}
