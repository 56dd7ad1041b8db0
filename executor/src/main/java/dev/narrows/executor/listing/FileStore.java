package dev.narrows.executor.listing;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/**
 * Files that are not on this machine's disks, as one reader sees them. Any thread may call it, and
 * each call may be a trip over a network.
 *
 * <p>Equal stores share what has been read from them. So two may be equal only if a URI means the
 * same file in both, and both read with the same rights.
 */
public interface FileStore {
  /**
   * What the file is now. Its key is the ETag, if it has one.
   *
   * @throws NoSuchFileException if it is missing
   * @throws IOException if this reader may not read it
   */
  FileVersion version(String uri) throws IOException;

  /**
   * Fills the targets, one after another, with one request.
   *
   * @throws NoSuchFileException if that version of the file is gone
   */
  void read(String uri, FileVersion version, long position, List<byte[]> targets)
      throws IOException;
}
