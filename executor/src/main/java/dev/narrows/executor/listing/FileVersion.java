package dev.narrows.executor.listing;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What tells one state of a file from another. No program can set the change time, so it also shows
 * a rewrite that keeps the size and restores the modification time.
 */
public record FileVersion(
    Kind kind, @Nullable Object key, long size, Instant modified, Instant changed) {
  /** What a name in a folder stands for. */
  public enum Kind {
    FILE,
    FOLDER,
    LINK,
    /** A pipe, a socket or a device. */
    OTHER
  }

  /** That of a folder in a bucket, which is only a part of its files' names. */
  static final FileVersion OF_PREFIX =
      new FileVersion(Kind.FOLDER, null, 0, Instant.EPOCH, Instant.EPOCH);

  // Kernels stamp files from a clock that steps every few milliseconds, and some keep only seconds.
  private static final Duration FINE_TICK = Duration.ofMillis(20);
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  private static final String BASIC =
      "fileKey,size,lastModifiedTime,isRegularFile,isDirectory,isSymbolicLink";
  private static final String ATTRIBUTES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
          ? "unix:ctime," + BASIC
          : BASIC;

  /** Takes one system call, and does not follow a link. */
  public static FileVersion of(Path path) throws IOException {
    Map<String, Object> attributes =
        Files.readAttributes(path, ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    FileTime modified = (FileTime) Objects.requireNonNull(attributes.get("lastModifiedTime"));
    FileTime changed = (FileTime) attributes.getOrDefault("ctime", modified);
    long size = (Long) Objects.requireNonNull(attributes.get("size"));
    return new FileVersion(
        kind(attributes),
        attributes.get("fileKey"),
        size,
        modified.toInstant(),
        changed.toInstant());
  }

  /**
   * Waits, if the file is very fresh, until any further write must get another change time. Before
   * then, what we read might be overwritten without a trace.
   */
  public void awaitNextTick() {
    boolean wholeSeconds = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS));
    Duration tick = wholeSeconds ? COARSE_TICK : FINE_TICK;
    Duration age = Duration.between(changed, Instant.now());
    if (age.compareTo(tick) < 0) {
      long deadline = System.nanoTime() + (age.isNegative() ? tick : tick.minus(age)).toNanos();
      while (deadline - System.nanoTime() > 0) {
        LockSupport.parkNanos(deadline - System.nanoTime());
      }
    }
  }

  private static Kind kind(Map<String, Object> attributes) {
    if (Boolean.TRUE.equals(attributes.get("isRegularFile"))) {
      return Kind.FILE;
    }
    if (Boolean.TRUE.equals(attributes.get("isDirectory"))) {
      return Kind.FOLDER;
    }
    return Boolean.TRUE.equals(attributes.get("isSymbolicLink")) ? Kind.LINK : Kind.OTHER;
  }
}
