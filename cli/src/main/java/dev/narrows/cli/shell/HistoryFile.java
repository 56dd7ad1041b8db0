package dev.narrows.cli.shell;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** Where typed statements are kept. They may hold secrets, so only their owner can read them. */
final class HistoryFile {
  private HistoryFile() {}

  static Path prepare(Map<String, String> environment) throws IOException {
    Path folder = stateFolder(environment).resolve("narrows");
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Path file = folder.resolve("history");
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
    try {
      return Files.createFile(file, PosixFilePermissions.asFileAttribute(ownerOnly));
    } catch (FileAlreadyExistsException _) {
      // A link to /dev/null is the usual way to keep no history.
      return Files.isRegularFile(file) ? Files.setPosixFilePermissions(file, ownerOnly) : file;
    }
  }

  /** By the XDG specification, a relative path in the variable is ignored. */
  private static Path stateFolder(Map<String, String> environment) {
    Path named = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
    String home = environment.getOrDefault("HOME", "");
    return named.isAbsolute()
        ? named
        : Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".local", "state");
  }
}
