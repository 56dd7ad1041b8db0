package dev.narrows.executor.listing;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a file or a folder is. Its text is what messages call it. */
public sealed interface FileAddress {
  /** The last step of the path. */
  String fileName();

  /** Null for a disk's root or a bucket. */
  @Nullable FileAddress parent();

  FileAddress resolve(String name);

  /** The path has no links. */
  record OnDisk(Path path) implements FileAddress {
    @Override
    public String fileName() {
      return String.valueOf(path.getFileName());
    }

    @Override
    public @Nullable FileAddress parent() {
      Path parent = path.getParent();
      return parent == null ? null : new OnDisk(parent);
    }

    @Override
    public FileAddress resolve(String name) {
      return new OnDisk(path.resolve(name));
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /** The URI of a folder does not end with a slash. */
  record InStore(FileStore store, String uri) implements FileAddress {
    @Override
    public String fileName() {
      return uri.substring(uri.lastIndexOf('/') + 1);
    }

    @Override
    public @Nullable FileAddress parent() {
      int slash = uri.lastIndexOf('/');
      return !uri.substring(0, slash).contains("//")
          ? null
          : new InStore(store, uri.substring(0, slash));
    }

    @Override
    public FileAddress resolve(String name) {
      return new InStore(store, uri + "/" + name);
    }

    @Override
    public String toString() {
      return uri;
    }
  }
}
