package dev.narrows.spark.scan;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;

/**
 * The local disk as {@code guarded:}. Like HDFS it shows anyone a file, but opens it only by key.
 */
public final class GuardedFileSystem extends RawLocalFileSystem {
  static final String KEY = "fs.guarded.key";
  static final Set<String> VALID_KEYS = ConcurrentHashMap.newKeySet();

  @Override
  public URI getUri() {
    return URI.create("guarded:///");
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    if (!VALID_KEYS.contains(getConf().get(KEY, ""))) {
      throw new AccessControlException("The key is wrong");
    }
    return super.open(path, bufferSize);
  }

  /** The local status would look for its owner under a {@code file:} URI. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus local = super.getFileStatus(path);
    return new FileStatus(
        local.getLen(),
        local.isDirectory(),
        1,
        local.getBlockSize(),
        local.getModificationTime(),
        local.getPath());
  }
}
