package dev.narrows.executor.spill;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.error.Tripwire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Files that are deleted together. There is one for each worker that writes at the same time, since
 * file systems let one writer into a file at once.
 */
public final class SpillFiles implements AutoCloseable {
  /**
   * The JDK copies each transfer through a native buffer of its size, which a thread then keeps.
   */
  private static final int MAX_TRANSFER_BYTES = 256 << 10;

  private record File(
      Path path, FileChannel channel, AtomicLong size, @Nullable FileCipher cipher) {}

  private final Workspace query;
  private final SpillDisk disk;
  private final LongConsumer writes;
  private final List<File> files = new CopyOnWriteArrayList<>();
  private final Deque<Integer> idle = new ArrayDeque<>();

  SpillFiles(Workspace query, SpillDisk disk, LongConsumer writes) {
    this.writes = writes;
    this.query = query;
    this.disk = disk;
  }

  @Override
  public synchronized void close() {
    for (File file : files) {
      try (FileChannel _ = file.channel()) {
        Files.deleteIfExists(file.path());
      } catch (IOException _) {
        // That is no reason to fail a query. The file goes with its folder.
      }
      disk.release(query, file.size().get());
    }
    files.clear();
    query.forget(this);
  }

  /** The number of a file that only the caller appends to, until it gives that back. */
  synchronized int borrow() {
    if (!idle.isEmpty()) {
      return idle.pop();
    }
    try {
      Tripwire.beforeDiskOperation();
      Path path = disk.newFile();
      FileCipher cipher = disk.isEncrypted() ? new FileCipher() : null;
      files.add(new File(path, FileChannel.open(path, READ, WRITE), new AtomicLong(), cipher));
      return files.size() - 1;
    } catch (IOException failure) {
      throw disk.failure(failure);
    }
  }

  synchronized void giveBack(int number) {
    idle.push(number);
  }

  long size(int number) {
    return files.get(number).size().get();
  }

  /** The bytes may be overwritten. */
  void append(int number, byte[] bytes, int length) {
    File file = files.get(number);
    disk.reserve(query, length);
    writes.accept(length);
    long position = file.size().getAndAdd(length);
    if (file.cipher() != null) {
      file.cipher().apply(bytes, length, position);
    }
    try {
      Tripwire.beforeDiskOperation();
      for (int done = 0; done < length; ) {
        done += file.channel().write(slice(bytes, done, length), position + done);
      }
    } catch (IOException failure) {
      throw disk.failure(failure);
    }
  }

  void read(Block block, byte[] target) {
    File file = files.get(block.file());
    FileChannel channel = file.channel();
    try {
      Tripwire.beforeDiskOperation();
      for (int done = 0; done < block.length(); ) {
        int count = channel.read(slice(target, done, block.length()), block.position() + done);
        if (count < 0) {
          throw damaged(block);
        }
        done += count;
      }
    } catch (IOException failure) {
      throw disk.failure(failure);
    }
    if (file.cipher() != null) {
      file.cipher().apply(target, block.length(), block.position());
    }
  }

  QueryException damaged(Block block) {
    return new QueryException(
        ErrorCode.SPILL_FAILED,
        "The spill file %s does not hold what was written to it. Check its disk."
            .formatted(files.get(block.file()).path()));
  }

  private static ByteBuffer slice(byte[] bytes, int from, int end) {
    return ByteBuffer.wrap(bytes, from, Math.min(end - from, MAX_TRANSFER_BYTES));
  }
}
