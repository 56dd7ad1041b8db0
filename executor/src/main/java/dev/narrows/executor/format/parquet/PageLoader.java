package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * Reads, checks and decompresses pages into one reused array.
 *
 * <p>The JDK reads into the heap by way of native memory, so stored bytes stay native. The codecs
 * write straight into the array, at the price of holding off a collection for one page's time.
 */
final class PageLoader {

  private static final int PIECE_BYTES = 256 << 10;

  private final Codecs codecs = new Codecs();
  private final MemoryBudget memory;
  private final Type storage;
  private final VectorBuffer buffer;
  private final VectorBuffer compressed;

  PageLoader(ParquetColumn column, MemoryBudget memory) {
    this.memory = memory;
    storage = column.storage();
    buffer = new VectorBuffer(memory);
    compressed = new VectorBuffer(memory);
  }

  /** The result is valid until the next call. */
  PageBytes load(ByteSource file, Page page, CompressionCodec codec) throws IOException {
    byte[] data = PageBytes.allocate(buffer, page.bytes());
    boolean verbatim =
        page.checksum() == null
            && page.storedBytes() == page.bytes()
            && (codec == CompressionCodec.UNCOMPRESSED || !page.compressed());
    if (verbatim) {
      int bytes = Math.min(PIECE_BYTES, page.bytes());
      Staging.lend(bytes, memory, piece -> copyInPieces(file, page, piece, data));
    } else {
      Staging.lend(page.storedBytes(), memory, stored -> load(file, page, codec, stored, data));
    }
    return new PageBytes(data, 0, page.bytes());
  }

  /** A piece is still in the second-level cache when it is copied. */
  private static void copyInPieces(ByteSource file, Page page, MemorySegment staging, byte[] data)
      throws IOException {
    int done = 0;
    while (done < page.bytes()) {
      int bytes = Math.min(PIECE_BYTES, page.bytes() - done);
      file.read(page.position() + done, staging.asSlice(0, bytes));
      MemorySegment.copy(staging, ValueLayout.JAVA_BYTE, 0, data, done, bytes);
      done += bytes;
    }
  }

  private void load(
      ByteSource file, Page page, CompressionCodec codec, MemorySegment stored, byte[] data)
      throws IOException {
    file.read(page.position(), stored);
    verifyChecksum(page, stored);
    MemorySegment target = MemorySegment.ofArray(data).asSlice(0, page.bytes());
    int levels = page.rawBytes();
    MemorySegment.copy(stored, 0, target, 0, levels);
    if (levels == page.bytes()) {
      return;
    }
    CompressionCodec used = page.compressed() ? codec : CompressionCodec.UNCOMPRESSED;
    MemorySegment values = stored.asSlice(levels);
    if (used == CompressionCodec.SNAPPY && hasSmallIntegers(page)) {
      IntegerSnappy.decompress(onHeap(values), storage == Type.INT96, data, levels, page.bytes());
    } else {
      codecs.decompress(used, values, target.asSlice(levels));
    }
  }

  /** Integers that use most of their eight bytes hardly compress. INT96 repeats its day. */
  private boolean hasSmallIntegers(Page page) {
    return page.encoding() == Encoding.PLAIN
        && (storage == Type.INT96
            || (storage == Type.INT64 && page.storedBytes() < 0.8 * page.bytes()));
  }

  private PageBytes onHeap(MemorySegment bytes) {
    byte[] copy = PageBytes.allocate(compressed, bytes.byteSize());
    MemorySegment.ofArray(copy).copyFrom(bytes);
    return new PageBytes(copy, 0, (int) bytes.byteSize());
  }

  private static void verifyChecksum(Page page, MemorySegment stored) throws IOException {
    // An encoder of Snowflake's stored a CRC-32C without its last inversion, which proves as much.
    if (page.checksum() != null
        && sum(new CRC32(), stored) != page.checksum()
        && ~sum(new CRC32C(), stored) != page.checksum()) {
      throw new IOException("a page does not match its checksum");
    }
  }

  private static int sum(Checksum checksum, MemorySegment bytes) {
    checksum.update(bytes.asByteBuffer());
    return (int) checksum.getValue();
  }
}
