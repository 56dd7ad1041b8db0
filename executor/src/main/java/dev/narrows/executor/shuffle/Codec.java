package dev.narrows.executor.shuffle;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import org.jspecify.annotations.Nullable;

/** How a frame is compressed. */
public enum Codec {
  LZ4,
  ZSTD,
  NONE;

  @Nullable Compressor newCompressor() {
    return switch (this) {
      case LZ4 -> Lz4Compressor.create();
      case ZSTD -> ZstdCompressor.create();
      case NONE -> null;
    };
  }

  @Nullable Decompressor newDecompressor() {
    return switch (this) {
      case LZ4 -> Lz4Decompressor.create();
      case ZSTD -> ZstdDecompressor.create();
      case NONE -> null;
    };
  }
}
