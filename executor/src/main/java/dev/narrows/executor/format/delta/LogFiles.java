package dev.narrows.executor.format.delta;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The files of a Delta table. A path is relative to its folder, or else a URI. */
public interface LogFiles {
  /** A file that may be read. */
  interface Entry {
    String name();

    long size();

    /** Fills the whole target, or fails. */
    void read(long position, byte[] target) throws IOException;
  }

  /** In name order. */
  List<Entry> list(String folder);

  Optional<Entry> find(String path);
}
