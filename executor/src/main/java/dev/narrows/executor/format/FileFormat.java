package dev.narrows.executor.format;

import dev.narrows.executor.plan.FileOptions;
import java.io.IOException;
import java.util.List;

/** A way to store a table in a file. */
public interface FileFormat {
  /** What the option {@code format} calls it. */
  String name();

  /** The endings of file names, in lower case and with their dots. */
  List<String> extensions();

  /** The options that it takes, as {@link FileOptions#requireOnly} lists them. */
  default List<String> options() {
    return List.of();
  }

  /** Whether a file whose name tells nothing starts as this format's files do. */
  boolean recognizes(ByteSource file) throws IOException;

  /** Finds the file's columns and slices. Text has no footer, so all of it is read for that. */
  FileContents open(ByteSource file, FileOptions options) throws IOException;
}
