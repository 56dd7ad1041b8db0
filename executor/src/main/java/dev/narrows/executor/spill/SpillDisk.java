package dev.narrows.executor.spill;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The disk space that all of an engine's queries share. */
public final class SpillDisk implements AutoCloseable {
  /** The query that holds most leaves one part in this many to the others, and so fails first. */
  private static final int HEADROOM_SHARE = 8;

  private final SpillSettings settings;
  private final Map<Workspace, Long> heldByQuery = new HashMap<>();
  private @Nullable SpillFolder folder;
  private long quotaBytes;
  private long heldBytes;
  private long writtenBytes;

  /** Deletes what killed engines left in the directory. */
  public SpillDisk(SpillSettings settings) {
    this.settings = settings;
    SpillFolder.sweep(settings.directory());
  }

  /** The size of all spill files now. */
  public synchronized long heldBytes() {
    return heldBytes;
  }

  /** All that has been spilled since the start. */
  public synchronized long writtenBytes() {
    return writtenBytes;
  }

  @Override
  public synchronized void close() {
    try {
      if (folder != null) {
        folder.close();
      }
    } catch (IOException _) {
      // Its lock is gone, so the next start deletes it.
    }
    folder = null;
  }

  boolean isEncrypted() {
    return settings.encrypted();
  }

  synchronized Path newFile() throws IOException {
    if (folder == null || !folder.exists()) {
      close();
      folder = new SpillFolder(settings.directory());
    }
    if (heldBytes == 0) {
      long free = Files.getFileStore(settings.directory()).getUsableSpace();
      quotaBytes = settings.quotaBytes().orElse(free / 2);
    }
    return folder.newFile();
  }

  /** Counts bytes that the query is about to write, or fails it. */
  synchronized void reserve(Workspace query, long bytes) {
    long own = heldByQuery.getOrDefault(query, 0L) + bytes;
    boolean holdsMost = heldByQuery.values().stream().allMatch(held -> held <= own);
    if (heldBytes + bytes > quotaBytes - (holdsMost ? quotaBytes / HEADROOM_SHARE : 0)) {
      throw new QueryException(
          ErrorCode.OUT_OF_DISK,
          ("The query has spilled %,d MB to %s, which is all that the quota of %,d MB leaves it."
                  + " Raise --spill-limit or --memory, or make the query hold fewer rows.")
              .formatted(own >> 20, settings.directory(), quotaBytes >> 20));
    }
    heldByQuery.put(query, own);
    heldBytes += bytes;
    writtenBytes += bytes;
  }

  synchronized void release(Workspace query, long bytes) {
    heldByQuery.computeIfPresent(query, (_, held) -> held == bytes ? null : held - bytes);
    heldBytes -= bytes;
  }

  QueryException failure(IOException cause) {
    return new QueryException(
        ErrorCode.SPILL_FAILED,
        "Spilling to %s failed (%s: %s). Make room there, or choose another --spill-dir."
            .formatted(settings.directory(), cause.getClass().getSimpleName(), cause.getMessage()),
        cause);
  }
}
