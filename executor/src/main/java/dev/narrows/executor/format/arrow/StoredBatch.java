package dev.narrows.executor.format.arrow;

import com.google.common.base.Suppliers;
import com.google.common.collect.Range;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * A record batch in a file.
 *
 * @param body where its buffers start
 * @param dictionaries by their ids, the batches that make up each at this point of the file
 */
record StoredBatch(
    RecordBatch header, long body, long bodyBytes, Map<Long, List<StoredBatch>> dictionaries) {
  /** In a compressed batch, this length says that a buffer is stored as it is. */
  private static final long NOT_COMPRESSED = -1;

  int rows() {
    return (int) header.length();
  }

  /** Stands at the given column. It reads the file that the supplier has at the time. */
  Cursor openAt(
      List<Field> earlier, Supplier<ByteSource> file, LongFunction<Dictionary> dictionaries) {
    Cursor cursor = new Cursor(this, file, dictionaries);
    earlier.forEach(cursor::skip);
    return cursor;
  }

  /** Where the column's buffers lie. */
  Range<Long> extent(List<Field> earlier, Field column) {
    Counts counts = new Counts(header);
    earlier.forEach(counts::skip);
    long start = startOf(counts.buffers);
    counts.skip(column);
    return Range.closedOpen(start, Math.max(start, startOf(counts.buffers)));
  }

  private long startOf(int buffer) {
    return body + (buffer < header.buffersLength() ? header.buffers(buffer).offset() : bodyBytes);
  }

  /** How far the lists of a header have been read. */
  static class Counts {
    final RecordBatch header;
    int columns;
    int buffers;
    private int views;

    Counts(RecordBatch header) {
      this.header = header;
    }

    public final int nextDataBufferCount() {
      int index = Objects.checkIndex(views++, header.variadicBufferCountsLength());
      return Math.toIntExact(header.variadicBufferCounts(index));
    }

    final void skip(Field column) {
      columns++;
      if (column.getDictionary() != null) {
        buffers += 2;
        return;
      }
      buffers += StoredTypes.bufferCount(StoredTypes.storageOf(column), this::nextDataBufferCount);
      column.getChildren().forEach(this::skip);
    }
  }

  /** Its buffers throw {@link UncheckedIOException}. */
  static final class Cursor extends Counts implements BatchBuffers {
    private final StoredBatch batch;
    private final Supplier<ByteSource> file;
    private final LongFunction<Dictionary> dictionaries;
    private int compressedBuffers;

    private Cursor(
        StoredBatch batch, Supplier<ByteSource> file, LongFunction<Dictionary> dictionaries) {
      super(batch.header);
      this.batch = batch;
      this.file = file;
      this.dictionaries = dictionaries;
    }

    @Override
    public boolean nextColumn() {
      return header.nodes(Objects.checkIndex(columns++, header.nodesLength())).nullCount() != 0;
    }

    @Override
    public Dictionary dictionary(long id) {
      return dictionaries.apply(id);
    }

    @Override
    public Buffer nextBuffer(VectorBuffer scratch) {
      var stored = header.buffers(Objects.checkIndex(buffers++, header.buffersLength()));
      long length = stored.length();
      long start =
          batch.body + Objects.checkFromIndexSize(stored.offset(), length, batch.bodyBytes);
      if (length == 0) {
        return Buffer.EMPTY;
      }
      if (header.compression() == null) {
        return (offset, count) ->
            read(start + Objects.checkFromIndexSize(offset, count, length), count, scratch);
      }
      // Several may share a scratch, but each has to stay once it is decompressed.
      VectorBuffer own = scratch.child(2 + compressedBuffers++);
      Supplier<MemorySegment> whole =
          Suppliers.memoize(() -> decompress(start, length, scratch, own));
      return (offset, count) -> whole.get().asSlice(offset, count);
    }

    private MemorySegment read(long position, long length, VectorBuffer scratch) {
      MemorySegment target = MemorySegment.ofArray(scratch.bytes(length)).asSlice(0, length);
      try {
        file.get().expect(position, length);
        file.get().read(position, target);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      return target;
    }

    private MemorySegment decompress(
        long start, long length, VectorBuffer scratch, VectorBuffer target) {
      MemorySegment stored = read(start, length, scratch);
      long size = stored.get(ValueLayout.JAVA_LONG_UNALIGNED, 0);
      if (size == NOT_COMPRESSED) {
        return read(start + Long.BYTES, length - Long.BYTES, target);
      }
      return BufferCodecs.decompress(
          header.compression().codec(), stored.asSlice(Long.BYTES), target.bytes(size), (int) size);
    }
  }
}
