package dev.narrows.spark.columns;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;

/** Encodes a few rows at a time, until they fill a batch. */
abstract class BatchEncoder implements Iterator<byte[]> {
  /** Large enough to hide the cost of sending a batch. */
  private static final int FULL_BYTES = 512 << 10;

  private final ColumnWriter[] writers;
  private int rows;
  private long bytes;

  BatchEncoder(List<DataType> types) {
    writers = types.stream().map(ColumnWriter::of).toArray(ColumnWriter[]::new);
  }

  /** Passes at least one row to {@link #write}. There is one. */
  abstract void writeSome();

  @Override
  public final byte[] next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    rows = 0;
    bytes = 0;
    do {
      writeSome();
    } while (bytes < FULL_BYTES && hasNext());
    BatchAssembler batch = new BatchAssembler();
    for (ColumnWriter writer : writers) {
      writer.drainTo(batch);
    }
    return batch.assemble(rows);
  }

  /** Returns about the bytes that the rows take. */
  final long write(int count, IntFunction<Values> columns) {
    // A byte for each row bounds a batch that has no columns.
    long written = count;
    for (int column = 0; column < writers.length; column++) {
      written += writers[column].writeAll(columns.apply(column));
    }
    rows += count;
    bytes += written;
    return written;
  }
}
