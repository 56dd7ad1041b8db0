package dev.narrows.executor.format.orc;

import com.google.common.base.Throwables;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.memory.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.DataReader;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcTail;
import org.apache.orc.impl.ReaderImpl;
import org.jspecify.annotations.Nullable;

/** One worker's reader of one column. It keeps a stripe's bytes for the slices that follow. */
final class StripeReader {
  /** Without defaults, it reads no file of Hadoop's. */
  private static final Configuration SETTINGS = new Configuration(/* loadDefaults= */ false);

  private final OrcTail tail;

  /** By its place in the file. The readers of a worker's columns share it. */
  private final Map<Long, OrcProto.StripeFooter> lastFooter;

  private final int field;
  private final boolean isForSpark;
  private final MemoryBudget memory;
  private final Bytes bytes;
  private @Nullable RecordReader rows;
  private @Nullable VectorizedRowBatch batch;
  private int stripe;
  private long nextRow;

  StripeReader(
      OrcTail tail,
      Map<Long, OrcProto.StripeFooter> lastFooter,
      int field,
      boolean isForSpark,
      MemoryBudget memory) {
    this.tail = tail;
    this.lastFooter = lastFooter;
    this.field = field;
    this.isForSpark = isForSpark;
    this.memory = memory;
    bytes = new Bytes();
  }

  /** The vector is valid until the next call. */
  ColumnVector read(OrcContents.Place place, ByteSource file) throws IOException {
    bytes.file = file;
    try {
      RecordReader reader =
          rows == null || place.stripe() != stripe || place.row() < nextRow ? open(place) : rows;
      if (place.row() != reader.getRowNumber()) {
        reader.seekToRow(place.row());
      }
      VectorizedRowBatch target = batchOf(place.rowCount());
      if (!reader.nextBatch(target) || target.size != place.rowCount()) {
        throw new IOException("a stripe has other rows than its footer says");
      }
      nextRow = place.row() + place.rowCount();
      return target.cols[field];
    } catch (IOException | RuntimeException failure) {
      // The library wraps what we throw at it, and reports bad input with many kinds of exception.
      for (Throwable cause : Throwables.getCausalChain(failure)) {
        Throwables.throwIfInstanceOf(cause, QueryException.class);
        Throwables.throwIfInstanceOf(cause, FileSystemException.class);
      }
      throw new IOException("a stripe is damaged", failure);
    }
  }

  private RecordReader open(OrcContents.Place place) throws IOException {
    bytes.close();
    TypeDescription schema = tail.getSchema();
    TypeDescription column = schema.getChildren().get(field);
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    included[0] = true;
    Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(SETTINGS)
            .orcTail(tail)
            .useUTCTimestamp(!isForSpark)
            .convertToProlepticGregorian(true);
    Reader.Options wanted =
        new Reader.Options()
            .include(included)
            .range(place.information().getOffset(), 1)
            .dataReader(bytes);
    rows = new ReaderImpl(new org.apache.hadoop.fs.Path("orc"), options).rows(wanted);
    stripe = place.stripe();
    return rows;
  }

  /** A batch is filled to its size, so it has just that of the slice. */
  private VectorizedRowBatch batchOf(int size) {
    if (batch == null || batch.getMaxSize() != size) {
      TypeDescription schema = tail.getSchema();
      TypeDescription alone =
          TypeDescription.createStruct()
              .addField("column", schema.getChildren().get(field).clone());
      ColumnVector vector =
          alone.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, size).cols[0];
      memory.reserve(
          2L * Long.BYTES * Math.max(0, size - (batch == null ? 0 : batch.getMaxSize())));
      batch = new VectorizedRowBatch(schema.getChildren().size(), size);
      batch.cols[field] = vector;
    }
    return batch;
  }

  /** Gives the library the ranges that it asks for, from the file that is open at the time. */
  private final class Bytes implements DataReader {
    private final InStream.StreamOptions compression = Tail.newCompression(tail.getPostScript());
    private @Nullable ByteSource file;
    private long reservedBytes;

    @Override
    public OrcProto.StripeFooter readStripeFooter(StripeInformation stripe) throws IOException {
      long start = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
      OrcProto.StripeFooter footer = lastFooter.get(start);
      if (footer == null) {
        footer =
            OrcProto.StripeFooter.parseFrom(
                Tail.section(
                    Objects.requireNonNull(file), start, stripe.getFooterLength(), compression));
        lastFooter.clear();
        lastFooter.put(start, footer);
      }
      return footer;
    }

    @Override
    public BufferChunkList readFileData(BufferChunkList ranges, boolean isDirect)
        throws IOException {
      ByteSource source = Objects.requireNonNull(file);
      for (BufferChunk range = ranges.get(); range != null; range = (BufferChunk) range.next) {
        if (!range.hasData()) {
          Objects.checkFromIndexSize(range.getOffset(), range.getLength(), source.size());
          memory.reserve(range.getLength());
          reservedBytes += range.getLength();
          source.expect(range.getOffset(), range.getLength());
          range.setChunk(ByteBuffer.wrap(source.read(range.getOffset(), range.getLength())));
        }
      }
      return ranges;
    }

    @Override
    public InStream.StreamOptions getCompressionOptions() {
      return compression;
    }

    @Override
    public void open() {}

    @Override
    public boolean isTrackingDiskRanges() {
      return false;
    }

    @Override
    @Deprecated
    public void releaseBuffer(ByteBuffer buffer) {}

    @Override
    public void releaseAllBuffers() {}

    /** It serves one reader at a time. */
    @Override
    public DataReader clone() {
      return this;
    }

    @Override
    public void close() {
      memory.release(reservedBytes);
      reservedBytes = 0;
    }
  }
}
