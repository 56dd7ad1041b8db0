package dev.narrows.executor.format.arrow;

import io.airlift.compress.v3.lz4.Lz4FrameDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** Decompresses the buffers of a batch. */
final class BufferCodecs {
  /** The byte of an LZ4 frame, and the bit in it, that say whether its blocks stand alone. */
  private static final int FLAGS_AT = 4;

  private static final int INDEPENDENT_BLOCKS = 0x20;

  private BufferCodecs() {}

  /** Gives the part of the target that is filled, which is at most of the given size. */
  static MemorySegment decompress(byte codec, MemorySegment stored, byte[] target, int size) {
    MemorySegment whole = MemorySegment.ofArray(target).asSlice(0, size);
    if (size == 0) {
      return whole;
    }
    if (codec == CompressionType.ZSTD) {
      return whole.asSlice(0, ZstdDecompressor.create().decompress(stored, whole));
    }
    if ((stored.get(ValueLayout.JAVA_BYTE, FLAGS_AT) & INDEPENDENT_BLOCKS) != 0) {
      return whole.asSlice(0, Lz4FrameDecompressor.create().decompress(stored, whole));
    }
    // Arrow's C++ library links its blocks, which the faster codec cannot follow.
    InputStream frame = new ByteArrayInputStream(stored.toArray(ValueLayout.JAVA_BYTE));
    try (InputStream bytes = new FramedLZ4CompressorInputStream(frame)) {
      return whole.asSlice(0, bytes.readNBytes(target, 0, size));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
