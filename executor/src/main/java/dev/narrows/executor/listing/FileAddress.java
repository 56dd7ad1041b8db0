package dev.narrows.executor.listing;

import java.nio.file.Path;

/** Where a file's bytes are. Its text is what messages call the file. */
public sealed interface FileAddress {
  /** The last step of the path. */
  String fileName();

  /** The path has no links. */
  record OnDisk(Path path) implements FileAddress {
    @Override
    public String fileName() {
      return String.valueOf(path.getFileName());
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  record InStore(FileStore store, String uri) implements FileAddress {
    @Override
    public String fileName() {
      return uri.substring(uri.lastIndexOf('/') + 1);
    }

    @Override
    public String toString() {
      return uri;
    }
  }
}
