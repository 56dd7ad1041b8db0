package dev.narrows.cli;

import com.google.common.io.CountingOutputStream;
import dev.narrows.fixtures.parquet.ParquetJavaFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Writes Snappy Parquet through parquet-java, and holds one row group at a time. */
final class ParquetPrinter implements ResultPrinter {
  private static final int ROW_GROUP_ROWS = 120_000;
  private static final long ROW_GROUP_BYTES = 64 << 20;

  private final OutputStream out;
  private boolean hasRows;

  ParquetPrinter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    List<String> names = UniqueNames.of(batch);
    MessageType schema = ParquetTypes.of(names, batch.getSchema().getFields());
    MessageColumnIO levels = new ColumnIOFactory().getColumnIO(schema);
    advance(batch, next);
    try (ParquetJavaFile file =
        new ParquetJavaFile(
            new Output(out),
            schema,
            CompressionCodecName.SNAPPY,
            ParquetProperties.builder().build())) {
      while (hasRows) {
        file.addRowGroup(
            columns -> {
              ParquetRecords records = new ParquetRecords(levels.getRecordWriter(columns), names);
              int count = 0;
              while (hasRows
                  && count < ROW_GROUP_ROWS
                  && columns.getBufferedSize() < ROW_GROUP_BYTES) {
                records.write(batch);
                count += batch.getRowCount();
                advance(batch, next);
              }
              records.flush();
              return count;
            });
      }
      file.finish();
    }
  }

  private void advance(VectorSchemaRoot batch, BooleanSupplier next) {
    do {
      hasRows = next.getAsBoolean();
    } while (hasRows && batch.getRowCount() == 0);
  }

  /** It leaves the stream open. */
  private record Output(OutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      CountingOutputStream counted = new CountingOutputStream(out);
      return new DelegatingPositionOutputStream(counted) {
        @Override
        public long getPos() {
          return counted.getCount();
        }

        @Override
        public void close() throws IOException {
          flush();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
