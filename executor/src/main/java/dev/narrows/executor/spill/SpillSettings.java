package dev.narrows.executor.spill;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where an engine spills, and how much.
 *
 * @param directory is created when first needed, and may be shared with other engines
 * @param quotaBytes the most that all queries hold on disk; by default half the free space
 * @param forced whether every operator spills, however little it holds; only tests turn it on
 * @param encrypted whether files are encrypted, with keys that exist only in this process
 */
public record SpillSettings(
    Path directory, OptionalLong quotaBytes, boolean forced, boolean encrypted) {
  private static final Set<String> IN_MEMORY = Set.of("tmpfs", "ramfs");

  public SpillSettings {
    checkArgument(quotaBytes.orElse(0) >= 0, "The spill quota must be at least 0");
  }

  /** The first of the usual temporary directories that is on a real disk. */
  public static SpillSettings defaults() {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    Path directory =
        Stream.of(temporary, Path.of("/var/tmp"), Path.of(System.getProperty("user.home")))
            .filter(SpillSettings::isWritableDisk)
            .findFirst()
            .orElse(temporary);
    return new SpillSettings(directory, OptionalLong.empty(), false, false);
  }

  public SpillSettings withDirectory(Path newDirectory) {
    return new SpillSettings(newDirectory, quotaBytes, forced, encrypted);
  }

  public SpillSettings withQuotaBytes(long newQuotaBytes) {
    return new SpillSettings(directory, OptionalLong.of(newQuotaBytes), forced, encrypted);
  }

  public SpillSettings withForced(boolean newForced) {
    return new SpillSettings(directory, quotaBytes, newForced, encrypted);
  }

  public SpillSettings withEncrypted(boolean newEncrypted) {
    return new SpillSettings(directory, quotaBytes, forced, newEncrypted);
  }

  private static boolean isWritableDisk(Path directory) {
    try {
      return Files.isWritable(directory)
          && !IN_MEMORY.contains(Files.getFileStore(directory).type());
    } catch (IOException _) {
      return false;
    }
  }
}
