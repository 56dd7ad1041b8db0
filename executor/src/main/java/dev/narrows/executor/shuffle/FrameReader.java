package dev.narrows.executor.shuffle;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageDeserializer;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.VectorBuffer;
import io.airlift.compress.v3.Decompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.util.EnumMap;
import java.util.Map;

/** One worker's means to read blocks. It trusts nothing in a frame before its checksum agrees. */
final class FrameReader {
  private final PageDeserializer deserializer;
  private final VectorBuffer stored;
  private final VectorBuffer plain;
  private final Map<Codec, Decompressor> decompressors = new EnumMap<>(Codec.class);
  private final byte[] headerBytes = new byte[FrameHeader.BYTES];

  /** The rows of a frame, valid until the next is read, and what the frame takes of its block. */
  record Frame(Page page, int bytes) {}

  FrameReader(int width, MemoryBudget memory) {
    deserializer = new PageDeserializer(width, memory);
    stored = new VectorBuffer(memory);
    plain = new VectorBuffer(memory);
  }

  static FileChannel open(ShuffleBlock block) {
    try {
      return FileChannel.open(block.file(), LinkOption.NOFOLLOW_LINKS);
    } catch (IOException failure) {
      throw block.damaged("cannot be opened: " + failure);
    }
  }

  /** The header of the frame that begins so far into the block. */
  FrameHeader header(FileChannel file, ShuffleBlock block, long start) {
    fill(headerBytes, FrameHeader.BYTES, file, block, start);
    return FrameHeader.parse(headerBytes).orElseThrow(() -> block.damaged("has a damaged header"));
  }

  Frame read(FileChannel file, ShuffleBlock block, long start) {
    FrameHeader header = header(file, block, start);
    int length = header.storedBytes();
    byte[] body = stored.bytes((long) length + PackedIntegers.PADDING);
    fill(body, length, file, block, start + FrameHeader.BYTES);
    if (FrameHeader.checksum(body, 0, length) != header.checksum()) {
      throw block.damaged("fails its checksum");
    }
    return new Frame(deserializer.read(decompress(body, header)), FrameHeader.BYTES + length);
  }

  private byte[] decompress(byte[] body, FrameHeader header) {
    Decompressor decompressor =
        decompressors.computeIfAbsent(header.codec(), Codec::newDecompressor);
    if (decompressor == null) {
      return body;
    }
    byte[] target = plain.bytes((long) header.plainBytes() + PackedIntegers.PADDING);
    decompressor.decompress(body, 0, header.storedBytes(), target, 0, header.plainBytes());
    return target;
  }

  private static void fill(
      byte[] target, int length, FileChannel file, ShuffleBlock block, long start) {
    if (start + length > block.length()) {
      throw block.damaged("ends inside a frame");
    }
    ByteBuffer buffer = ByteBuffer.wrap(target, 0, length);
    try {
      while (buffer.hasRemaining()) {
        if (file.read(buffer, block.offset() + start + buffer.position()) < 0) {
          throw block.damaged("lies past the end of its file");
        }
      }
    } catch (IOException failure) {
      throw block.damaged("cannot be read: " + failure);
    }
  }
}
