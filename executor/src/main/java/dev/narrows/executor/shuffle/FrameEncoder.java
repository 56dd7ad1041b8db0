package dev.narrows.executor.shuffle;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageSerializer;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import io.airlift.compress.v3.Compressor;
import org.jspecify.annotations.Nullable;

/** One worker's means to make frames. */
final class FrameEncoder {
  private final Codec codec;
  private final @Nullable Compressor compressor;
  private final PageSerializer serializer;
  private final VectorBuffer scratch;

  FrameEncoder(Codec codec, MemoryBudget memory) {
    this.codec = codec;
    compressor = codec.newCompressor();
    serializer = new PageSerializer(memory);
    scratch = new VectorBuffer(memory);
  }

  /** A new array, which the caller must account for. */
  byte[] encode(Page page, Selection rows) {
    int plain = serializer.write(page, rows);
    byte[] body = serializer.bytes();
    int stored = plain;
    if (compressor != null) {
      int room = compressor.maxCompressedLength(plain);
      byte[] compressed = scratch.bytes(room);
      stored = compressor.compress(body, 0, plain, compressed, 0, room);
      body = compressed;
    }
    byte[] frame = new byte[FrameHeader.BYTES + stored];
    System.arraycopy(body, 0, frame, FrameHeader.BYTES, stored);
    new FrameHeader(codec, rows.size(), stored, plain, FrameHeader.checksum(body, 0, stored))
        .writeTo(frame);
    return frame;
  }

  /** What the rows of the last frame take in memory. */
  long loadedBytes() {
    return serializer.loadedBytes();
  }
}
