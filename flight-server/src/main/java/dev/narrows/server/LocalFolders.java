package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The folders in which a sidecar reads and writes its owner's shuffle files. Others have none. */
public record LocalFolders(List<Path> roots) {
  public static final LocalFolders NONE = new LocalFolders(List.of());

  /** Refuses a path outside them. A link to a folder is followed first, and one to a file never. */
  Path permit(String path) {
    return permit(path, new HashSet<>());
  }

  /** The set remembers the folders that were permitted, since many files share each. */
  Path permit(String path, Set<Path> permitted) {
    Path file = Path.of(path).normalize();
    Path folder = file.getParent();
    if (folder != null
        && (permitted.contains(folder) || roots.stream().anyMatch(root -> holds(root, folder)))) {
      permitted.add(folder);
      return file;
    }
    throw new QueryException(
        ErrorCode.PERMISSION_DENIED,
        "Shuffle files must lie in the local folders of the Spark that started this server, and %s does not"
            .formatted(path));
  }

  private static boolean holds(Path root, Path folder) {
    try {
      return folder.toRealPath().startsWith(root.toRealPath());
    } catch (IOException _) {
      // What is missing holds no link, and fails when it is opened.
      return folder.startsWith(root);
    }
  }
}
