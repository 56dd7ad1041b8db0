package dev.narrows.spark.server;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The JVM's archive of the server's classes, which halves the cost of loading them. It is kept
 * beside the jar. One application lists the classes that its server loads, the next has them
 * archived while it runs, and later ones map the archive.
 */
final class ClassArchive {
  /** In a larger heap the JVM has other pointers than those of the archive. */
  private static final long MOST_MEMORY_BYTES = 24L << 30;

  /** A list without these is from a server that ran no query. */
  private static final String OPERATORS = "dev/narrows/executor/operator/";

  /** The status of a JVM that gave up by itself, and was not ended by a signal. */
  private static final int FAILED = 1;

  private static final Logger LOG = LoggerFactory.getLogger(ClassArchive.class);

  private final Path java;
  private final Path jar;
  private final Path growingList;
  private final Path list;
  private final Path archive;

  private @Nullable Process archiver;
  private CompletableFuture<?> archived = CompletableFuture.completedFuture(null);

  /** The folder is that of one server. */
  ClassArchive(Path java, Path jar, Path folder) throws IOException {
    this.java = java;
    this.jar = jar;
    // The JVM would pass over an archive made with another Java, or another copy of the jar.
    // One that comes in spark.archives has a new path each time, and still is the same.
    int made =
        Objects.hash(
            Files.size(java), Files.getLastModifiedTime(java), Files.getLastModifiedTime(jar));
    String name = "%s-%08x".formatted(jar.getFileName(), made);
    this.growingList = folder.resolve("classes");
    this.list = jar.resolveSibling(name + ".classes");
    this.archive = jar.resolveSibling(name + ".jsa");
  }

  /** A user's options could change the class path or the layout of objects. */
  static boolean suits(SidecarSettings settings) {
    return settings.javaOptions().isEmpty() && settings.memoryBytes() <= MOST_MEMORY_BYTES;
  }

  /** Takes the next step, and gives the options for the server. */
  List<String> open() {
    if (Files.exists(archive)) {
      // An empty one says that making it failed.
      return archive.toFile().length() > 0
          ? List.of("-XX:SharedArchiveFile=" + archive)
          : List.of();
    }
    if (!Files.exists(list)) {
      return List.of("-XX:DumpLoadedClassList=" + growingList);
    }
    try {
      startArchiver();
    } catch (IOException failure) {
      LOG.debug("Cannot archive the server's classes", failure);
    }
    return List.of();
  }

  /** For when the server has ended. Nothing of ours outlives Spark, so an archiver is ended too. */
  void close() {
    if (archiver != null) {
      archiver.destroyForcibly();
    }
    archived.join();
    try {
      if (Files.exists(growingList)) {
        keepList();
      }
    } catch (IOException failure) {
      LOG.debug("Cannot keep the list of the server's classes", failure);
    }
  }

  private void keepList() throws IOException {
    String classes = Files.readString(growingList);
    if (classes.contains(OPERATORS)) {
      // The server may have been killed in the middle of a line.
      String wholeLines = classes.substring(0, classes.lastIndexOf('\n') + 1);
      Files.move(Files.writeString(CarriedServer.newPart(jar), wholeLines), list, ATOMIC_MOVE);
    }
  }

  private void startArchiver() throws IOException {
    Path part = CarriedServer.newPart(jar);
    List<String> command = new ArrayList<>(List.of(java.toString()));
    command.addAll(CarriedServer.options(jar, "jvm.options"));
    command.addAll(List.of("-Xshare:dump", "-cp", jar.toString()));
    command.add("-XX:SharedClassListFile=" + list);
    command.add("-XX:SharedArchiveFile=" + part);
    archiver =
        SidecarCommand.builder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    archived = archiver.onExit().thenAccept(ended -> keepArchive(part, ended.exitValue()));
  }

  private void keepArchive(Path part, int status) {
    try {
      if (status == 0) {
        Files.move(part, archive, ATOMIC_MOVE);
      } else {
        Files.deleteIfExists(part);
        if (status == FAILED) {
          Files.createFile(archive);
        }
      }
    } catch (IOException failure) {
      LOG.debug("Cannot keep the archive of the server's classes", failure);
    }
  }
}
