package dev.narrows.executor.scan;

import dev.narrows.executor.format.ByteSource;
import java.io.Closeable;

/** A file for the time of one read, on one thread. */
interface OpenFile extends ByteSource, Closeable {
  long bytesRead();
}
