package dev.narrows.cli;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A file that is written under a hidden name beside it, and takes its place only when it is whole.
 * A link keeps leading to it, and a pipe or a device is written directly.
 */
final class ReplacedFile implements Closeable {
  /** These may lead to a file that the shell has opened to append to. */
  private static final Pattern DESCRIPTOR = Pattern.compile("/dev/(stdout|stderr|fd/\\d+)");

  /** Writes all that the file is to hold. */
  interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path target;
  private final Path written;

  private ReplacedFile(Path target, Path written) {
    this.target = target;
    this.written = written;
  }

  static void write(Path path, Contents contents) throws IOException {
    try (ReplacedFile file = open(path)) {
      try (OutputStream out = Files.newOutputStream(file.written, StandardOpenOption.APPEND)) {
        contents.writeTo(out);
      }
      file.commit();
    }
  }

  private static ReplacedFile open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new CommandException(path + " is a folder. --output takes the name of a file.");
    }
    boolean exists = Files.exists(path);
    if ((exists && !Files.isRegularFile(path)) || DESCRIPTOR.matcher(path.toString()).matches()) {
      return new ReplacedFile(path, path);
    }
    Path target = exists ? path.toRealPath() : missingTarget(path.toAbsolutePath());
    Path folder = Objects.requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(folder.toString());
    }
    if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new AccessDeniedException(path.toString());
    }
    Path hidden = Files.createFile(folder.resolve(".narrows-" + UUID.randomUUID() + ".tmp"));
    // That is for Ctrl-C.
    hidden.toFile().deleteOnExit();
    if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      copyAccess(target, hidden);
    }
    return new ReplacedFile(target, hidden);
  }

  private void commit() throws IOException {
    if (!written.equals(target)) {
      try (FileChannel file = FileChannel.open(written, StandardOpenOption.WRITE)) {
        file.force(/* metaData= */ false);
      }
      Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    if (!written.equals(target)) {
      Files.deleteIfExists(written);
    }
  }

  private static Path missingTarget(Path path) throws IOException {
    return Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
  }

  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
    try {
      Files.getFileAttributeView(to, PosixFileAttributeView.class).setGroup(old.group());
    } catch (FileSystemException _) {
      // The user is not in that group, and their own must not gain its rights.
      permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
    }
    Files.setPosixFilePermissions(to, permissions);
  }
}
