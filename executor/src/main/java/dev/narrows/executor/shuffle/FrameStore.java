package dev.narrows.executor.shuffle;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Task;
import dev.narrows.executor.spill.Block;
import dev.narrows.executor.spill.BlockReader;
import dev.narrows.executor.spill.BlockWriter;
import dev.narrows.executor.spill.SpillFiles;
import dev.narrows.executor.spill.Workspace;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps frames, in memory or spilled, until they can be written partition after partition. */
final class FrameStore {
  /** What is remembered of a frame, even once it has spilled. */
  private static final int BYTES_PER_FRAME = 96;

  private static final int BUFFERED_BYTES = 256 << 10;

  private final MemoryShare share;
  private final MemoryBudget memory;
  private final SpillFiles files;
  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
  private final Queue<Entry> inMemory = new ConcurrentLinkedQueue<>();

  /** It has either its bytes or their block. */
  private static final class Entry {
    final int partition;
    final long sequence;
    byte @Nullable [] bytes;
    @Nullable Block block;

    Entry(int partition, long sequence, byte[] bytes) {
      this.partition = partition;
      this.sequence = sequence;
      this.bytes = bytes;
    }
  }

  FrameStore(Workspace workspace) {
    share = workspace.share();
    memory = workspace.memory().child("a shuffle");
    files = workspace.newFiles();
  }

  /** A partition's frames are written by their sequence, and then as they were added. */
  void add(int partition, long sequence, byte[] frame) {
    memory.reserve(frame.length + BYTES_PER_FRAME);
    Entry entry = new Entry(partition, sequence, frame);
    entries.add(entry);
    inMemory.add(entry);
  }

  BlockWriter newSpillWriter(MemoryBudget workerMemory) {
    return new BlockWriter(files, workerMemory);
  }

  void spillIfAsked(Supplier<BlockWriter> writers) {
    if (inMemory.isEmpty() || !share.mustSpill(memory.reserved())) {
      return;
    }
    BlockWriter writer = writers.get();
    for (Entry entry = inMemory.poll(); entry != null; entry = inMemory.poll()) {
      byte[] frame = Objects.requireNonNull(entry.bytes);
      entry.block = writer.write(frame, frame.length, null);
      entry.bytes = null;
      memory.release(frame.length);
    }
    writer.flush();
  }

  /** The stage that writes all frames, and adds their sizes to their partitions' lengths. */
  Stage writeTo(Path file, long[] lengths) {
    return new Stage.Parallel(1, worker -> new Copy(file, lengths, worker.memory()));
  }

  private final class Copy implements Task {
    private final Path file;
    private final long[] lengths;
    private final BlockReader spilled;
    private final Iterator<Entry> remaining;
    private final OutputStream output;

    Copy(Path file, long[] lengths, MemoryBudget scratch) {
      this.file = file;
      this.lengths = lengths;
      spilled = new BlockReader(files, scratch);
      remaining =
          entries.stream()
              .sorted(
                  Comparator.<Entry>comparingInt(entry -> entry.partition)
                      .thenComparingLong(entry -> entry.sequence))
              .iterator();
      try {
        output =
            new BufferedOutputStream(
                Files.newOutputStream(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
                BUFFERED_BYTES);
      } catch (IOException failure) {
        throw unwritable(failure);
      }
    }

    @Override
    public boolean step() {
      if (!remaining.hasNext()) {
        return false;
      }
      Entry entry = remaining.next();
      BlockReader.Contents frame =
          entry.bytes != null
              ? new BlockReader.Contents(entry.bytes, entry.bytes.length, null)
              : spilled.read(Objects.requireNonNull(entry.block));
      try {
        output.write(frame.bytes(), 0, frame.length());
      } catch (IOException failure) {
        throw unwritable(failure);
      }
      lengths[entry.partition] += frame.length();
      return true;
    }

    @Override
    public void close() {
      try {
        output.close();
      } catch (IOException failure) {
        throw unwritable(failure);
      }
    }

    private QueryException unwritable(IOException cause) {
      return new QueryException(
          ErrorCode.SPILL_FAILED,
          "The shuffle file %s cannot be written: %s".formatted(file, cause),
          cause);
    }
  }
}
