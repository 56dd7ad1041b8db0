package dev.narrows.executor.listing;

import java.util.stream.Stream;

/** Buckets, whose files have URIs such as {@code s3://bucket/key}, without any escapes. */
public interface ObjectStore extends FileStore {
  /** A file, or else a folder, whose URI then ends with a slash. */
  record Listed(String uri, FileVersion version) {}

  /**
   * What has a URI with the prefix, page by page as it is consumed. It throws {@link
   * UncheckedIOException}.
   *
   * @param isDeep whether it gives the files in folders, and not those folders
   * @param pageSize how many entries one request asks for
   */
  Stream<Listed> list(String prefix, boolean isDeep, int pageSize);
}
