package dev.narrows.executor.scan;

import dev.narrows.executor.error.Tripwire;
import dev.narrows.executor.memory.MemoryBudget;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** An open file on this machine. */
final class LocalFile implements OpenFile {
  private final FileChannel channel;
  private final long size;
  private final MemoryBudget kept;
  private long bytesRead;

  LocalFile(Path path, long size, MemoryBudget kept) throws IOException {
    Tripwire.beforeDiskOperation();
    this.channel = FileChannel.open(path, LinkOption.NOFOLLOW_LINKS);
    this.size = size;
    this.kept = kept;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long position, MemorySegment target) throws IOException {
    Tripwire.beforeDiskOperation();
    bytesRead += target.byteSize();
    ByteBuffer buffer = target.asByteBuffer();
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("it ends too early");
      }
    }
  }

  @Override
  public void keep(long bytes) {
    kept.reserve(bytes);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
