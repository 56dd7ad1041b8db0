package dev.narrows.spark.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server's jar, which travels inside the connector's and is unpacked once for each user. */
final class CarriedServer {
  private static final String NAME = "narrows-sidecar.jar";
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  /** A running server keeps its jar open, and one that restarts unpacks it again. */
  private static final Duration KEEP_OTHER_VERSIONS = Duration.ofDays(1);

  private static final Logger LOG = LoggerFactory.getLogger(CarriedServer.class);

  private CarriedServer() {}

  /**
   * The jar as a file.
   *
   * @param spare takes it if the user's folder is not to be had, or not to be trusted
   */
  static Path unpack(Path spare) throws IOException {
    URL carried = CarriedServer.class.getResource(NAME);
    if (carried == null) {
      throw new IOException("this build carries no server; set spark.narrows.server");
    }
    JarEntry entry = ((JarURLConnection) carried.openConnection()).getJarEntry();
    Path folder = privateFolder(Path.of(System.getProperty("java.io.tmpdir"))).orElse(spare);
    Path jar = folder.resolve("server-%08x-%d.jar".formatted(entry.getCrc(), entry.getSize()));
    if (!Files.exists(jar) || Files.size(jar) != entry.getSize()) {
      removeOldFiles(folder);
      // Other applications see all of it or nothing.
      Path part = newPart(jar);
      try (InputStream bytes = carried.openStream()) {
        Files.copy(bytes, part, StandardCopyOption.REPLACE_EXISTING);
        Files.move(part, jar, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(part);
      }
    }
    return jar;
  }

  /** A file to fill and then rename. If it is left behind, it goes with the old versions. */
  static Path newPart(Path jar) throws IOException {
    return Files.createTempFile(jar.getParent(), "server-", ".part");
  }

  /** The flags in one of the files that the launcher reads too. */
  static List<String> options(Path jar, String name) throws IOException {
    try (ZipFile files = new ZipFile(jar.toFile());
        InputStream text = files.getInputStream(files.getEntry("dev/narrows/cli/" + name))) {
      return new String(text.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("-"))
          .toList();
    }
  }

  /** Code is run from it, so it must be this user's alone. */
  static Optional<Path> privateFolder(Path parent) {
    String user = System.getProperty("user.name");
    Path folder = parent.resolve("narrows-" + user);
    try {
      try {
        Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
      } catch (FileAlreadyExistsException madeBefore) {
        LOG.debug("{} is there already", folder);
      }
      PosixFileAttributes found =
          Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      boolean trusted =
          found.isDirectory()
              && found.owner().getName().equals(user)
              && found.permissions().equals(PRIVATE);
      return trusted ? Optional.of(folder) : Optional.empty();
    } catch (IOException | UnsupportedOperationException unusable) {
      LOG.debug("Cannot keep the server in {}", folder, unusable);
      return Optional.empty();
    }
  }

  private static void removeOldFiles(Path folder) throws IOException {
    long limit = Instant.now().minus(KEEP_OTHER_VERSIONS).toEpochMilli();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (file.getFileName().toString().startsWith("server-")
            && file.toFile().lastModified() < limit) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
