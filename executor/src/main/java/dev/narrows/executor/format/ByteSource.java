package dev.narrows.executor.format;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The bytes of a file, wherever it lies. */
public interface ByteSource {
  long size();

  /** Fills the whole target, or fails. A native target saves a copy. */
  void read(long position, MemorySegment target) throws IOException;

  /** Tells a source whose requests are dear that the next reads lie in this range. */
  default void expect(long position, long length) {}

  /** Reserves memory for something that was learned from the file, and stays with its footer. */
  void keep(long bytes);

  default byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, MemorySegment.ofArray(bytes));
    return bytes;
  }

  default boolean startsWith(byte[] magic) throws IOException {
    return size() >= magic.length && Arrays.equals(read(0, magic.length), magic);
  }
}
