package dev.narrows.executor.format.parquet;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.Presence;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.ByteStreams;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.apache.parquet.format.Encoding;

/** Rewrites the rarer encodings as PLAIN, so that each type needs only one decoder. */
final class PlainTranscoder {
  private static final ValueLayout LONGS =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final ParquetColumn column;
  private final VectorBuffer buffer;
  private final BitmapBuilder booleans;
  private final DeltaStrings deltaStrings;

  PlainTranscoder(ParquetColumn column, MemoryBudget memory) {
    this.column = column;
    buffer = new VectorBuffer(memory);
    booleans = new BitmapBuilder(memory);
    deltaStrings = new DeltaStrings(column.valueBytes(), buffer);
  }

  /** The page has at least one value. The result is valid until the next call. */
  PageBytes toPlain(Encoding encoding, PageBytes page, int count) throws IOException {
    if (!suits(encoding)) {
      throw QueryException.unsupported("The encoding " + encoding + " for " + column.storage());
    }
    return switch (encoding) {
      case RLE -> booleanRuns(page, count);
      case BYTE_STREAM_SPLIT -> interleave(page, count);
      case DELTA_BINARY_PACKED -> deltaIntegers(page, count);
      case DELTA_LENGTH_BYTE_ARRAY -> deltaStrings.toPlain(page, count, false);
      case DELTA_BYTE_ARRAY -> deltaStrings.toPlain(page, count, true);
      default -> page;
    };
  }

  boolean suits(Encoding encoding) {
    return encoding == Encoding.PLAIN
        || switch (column.storage()) {
          case BOOLEAN -> encoding == Encoding.RLE;
          case INT32, INT64 ->
              encoding == Encoding.DELTA_BINARY_PACKED || encoding == Encoding.BYTE_STREAM_SPLIT;
          case INT96 -> false;
          case FLOAT, DOUBLE -> encoding == Encoding.BYTE_STREAM_SPLIT;
          case BYTE_ARRAY ->
              encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY || encoding == Encoding.DELTA_BYTE_ARRAY;
          case FIXED_LEN_BYTE_ARRAY ->
              encoding == Encoding.DELTA_BYTE_ARRAY || encoding == Encoding.BYTE_STREAM_SPLIT;
        };
  }

  private PageBytes booleanRuns(PageBytes page, int count) throws IOException {
    booleans.decode(page.split(page.readInt()), count);
    return littleEndian(booleans.words(), Presence.wordCount(count), Long.BYTES);
  }

  private PageBytes deltaIntegers(PageBytes page, int count) throws IOException {
    long[] values = buffer.longs(count);
    DeltaIntegers.decode(page, count, values);
    return littleEndian(values, count, column.valueBytes());
  }

  private PageBytes littleEndian(long[] values, int count, int width) {
    PackedIntegers plain = PackedBuilder.allocate(buffer, count, width, 0);
    if (width == Long.BYTES) {
      MemorySegment.copy(values, 0, MemorySegment.ofArray(plain.data()), LONGS, 0, count);
    } else {
      Narrowing.storeLowHalves(values, count, plain.data());
    }
    return new PageBytes(plain.data(), 0, count * width);
  }

  private PageBytes interleave(PageBytes page, int count) throws IOException {
    int width = column.valueBytes();
    if (page.remaining() != (long) count * width) {
      throw new IOException("a page's byte streams do not match its number of values");
    }
    byte[] plain = PageBytes.allocate(buffer, page.remaining());
    ByteStreams.interleave(page.data(), page.position(), count, width, plain);
    return new PageBytes(plain, 0, count * width);
  }
}
