package dev.narrows.spark.files;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.narrows.extensions.proto.LentFileRequest;
import dev.narrows.extensions.proto.LentFileVersion;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.functional.FutureIO;

/** Hadoop's file systems, with one configuration, as the thread that made this sees them. */
final class HadoopFiles {
  private static final int MOST_STATUSES = 10_000;

  private final Configuration configuration;
  private final UserGroupInformation user;
  private final ClassLoader classes = Thread.currentThread().getContextClassLoader();

  /** By their roots. Hadoop's own cache of them may be switched off. */
  private final Map<URI, FileSystem> fileSystems = new ConcurrentHashMap<>();

  /** They save an object store a request for each range. */
  private final Cache<String, FileStatus> statuses =
      CacheBuilder.newBuilder().maximumSize(MOST_STATUSES).build();

  private final Set<Closeable> waiting = ConcurrentHashMap.newKeySet();

  HadoopFiles(Configuration configuration) {
    this.configuration = configuration;
    try {
      user = UserGroupInformation.getCurrentUser();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * The file's version. For a range, its bytes are put in the target.
   *
   * @param caller is closed if the tasks end first, so that no worker waits for a store that hangs
   * @throws FileNotFoundException if the file is missing, or is not of the range's version
   */
  LentFileVersion serve(LentFileRequest request, byte[] target, Closeable caller)
      throws IOException, InterruptedException {
    Thread.currentThread().setContextClassLoader(classes);
    waiting.add(caller);
    try {
      return user.doAs(
          (PrivilegedExceptionAction<LentFileVersion>)
              () ->
                  request.hasRange()
                      ? read(request.getUri(), request.getRange(), target)
                      : check(request.getUri()));
    } finally {
      // A connection that is about to be closed must not be taken for sound, and used again.
      if (!waiting.remove(caller)) {
        caller.close();
      }
    }
  }

  void close() {
    for (Closeable caller : List.copyOf(waiting)) {
      if (waiting.remove(caller)) {
        IOUtils.closeStream(caller);
      }
    }
    closeUnsharedFileSystems();
  }

  /** HDFS tells a file's status to users who may not read it, so it is opened too. */
  private LentFileVersion check(String uri) throws IOException {
    FileStatus status = freshStatus(uri);
    open(uri, status).close();
    LentFileVersion version = versionOf(status);
    if (version.getModified() <= 0 && version.getEtag().isEmpty()) {
      throw new IOException("its file system has neither times nor ETags to show a change");
    }
    return version;
  }

  private LentFileVersion read(String uri, LentFileRequest.Range range, byte[] target)
      throws IOException {
    FileStatus status = statuses.getIfPresent(uri);
    if (status == null || !versionOf(status).equals(range.getVersion())) {
      status = requireUnchanged(uri, range.getVersion());
    }
    try (FSDataInputStream stream = open(uri, status)) {
      stream.readFully(range.getPosition(), target, 0, range.getLength());
    } catch (IOException failure) {
      requireUnchanged(uri, range.getVersion());
      throw failure;
    }
    // A stream that was opened with an ETag fails by itself on any other version.
    if (range.getVersion().getEtag().isEmpty()) {
      requireUnchanged(uri, range.getVersion());
    }
    return range.getVersion();
  }

  private FileStatus requireUnchanged(String uri, LentFileVersion version) throws IOException {
    FileStatus status = freshStatus(uri);
    if (!versionOf(status).equals(version)) {
      throw new FileNotFoundException(uri + " has changed");
    }
    return status;
  }

  private FileStatus freshStatus(String uri) throws IOException {
    FileStatus status = fileSystem(uri).getFileStatus(new Path(URI.create(uri)));
    statuses.put(uri, status);
    return status;
  }

  /** Without the policy, S3A would ask for all the rest of the file. Its name changed in 3.3.5. */
  private FSDataInputStream open(String uri, FileStatus status) throws IOException {
    return FutureIO.awaitFuture(
        fileSystem(uri)
            .openFile(status.getPath())
            .withFileStatus(status)
            .opt("fs.option.openfile.read.policy", "random")
            .opt("fs.s3a.experimental.input.fadvise", "random")
            .build());
  }

  private synchronized FileSystem fileSystem(String uri) throws IOException {
    URI root = URI.create(uri).resolve("/");
    FileSystem fileSystem = fileSystems.get(root);
    if (fileSystem == null) {
      fileSystem = new Path(URI.create(uri)).getFileSystem(configuration);
      fileSystems.put(root, fileSystem);
    }
    return fileSystem;
  }

  private void closeUnsharedFileSystems() {
    fileSystems.forEach(
        (root, fileSystem) -> {
          if (configuration.getBoolean("fs." + root.getScheme() + ".impl.disable.cache", false)) {
            IOUtils.closeStream(fileSystem);
          }
        });
  }

  private static LentFileVersion versionOf(FileStatus status) {
    String etag = status instanceof EtagSource tagged ? tagged.getEtag() : null;
    return LentFileVersion.newBuilder()
        .setSize(status.getLen())
        .setModified(status.getModificationTime())
        .setEtag(Objects.requireNonNullElse(etag, ""))
        .build();
  }
}
