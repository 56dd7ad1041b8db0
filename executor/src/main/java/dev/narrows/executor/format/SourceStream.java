package dev.narrows.executor.format;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;

/**
 * A file's bytes as a stream, for libraries that take one. It may outlast the opening of the file.
 */
public final class SourceStream extends InputStream {
  private ByteSource file;
  private long position;

  public SourceStream(ByteSource file) {
    this.file = file;
  }

  /** Goes on in another opening of the same file. */
  public void resumeIn(ByteSource reopened) {
    file = reopened;
  }

  @Override
  public int read() throws IOException {
    return position < file.size() ? Byte.toUnsignedInt(file.read(position++, 1)[0]) : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = (int) Math.min(length, file.size() - position);
    if (count == 0) {
      return length == 0 ? 0 : -1;
    }
    file.expect(position, file.size() - position);
    file.read(position, MemorySegment.ofArray(target).asSlice(offset, count));
    position += count;
    return count;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.clamp(count, 0, file.size() - position);
    position += skipped;
    return skipped;
  }
}
