package dev.narrows.executor.scan;

import dev.narrows.executor.memory.MemoryBudget;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** An open file of a store. A read fetches what is expected to follow it as well. */
final class RemoteFile implements OpenFile {
  private final FetchedBlocks.OfFile blocks;
  private final MemoryBudget kept;
  private long expectedStart;
  private long expectedEnd;
  private long bytesRead;

  RemoteFile(FetchedBlocks.OfFile blocks, MemoryBudget kept) {
    this.blocks = blocks;
    this.kept = kept;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public long size() {
    return blocks.fileSize();
  }

  @Override
  public void expect(long position, long length) {
    expectedStart = position;
    expectedEnd = position + length;
  }

  @Override
  public void read(long position, MemorySegment target) throws IOException {
    if (position < 0 || target.byteSize() > size() - position) {
      throw new EOFException("it ends too early");
    }
    bytesRead += target.byteSize();
    long end = position + target.byteSize();
    long wantedEnd = position >= expectedStart ? Math.clamp(expectedEnd, end, size()) : end;
    for (long next = position; next < end; ) {
      FetchedBlocks.Block block = blocks.at(next, wantedEnd);
      int offset = (int) (next - block.position());
      int count = (int) Math.min(block.bytes().length - offset, end - next);
      MemorySegment.copy(
          block.bytes(), offset, target, ValueLayout.JAVA_BYTE, next - position, count);
      next += count;
    }
  }

  @Override
  public void keep(long bytes) {
    kept.reserve(bytes);
  }

  @Override
  public void close() {}
}
