package dev.narrows.spark.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.spark.client.ServerAddress;
import dev.narrows.spark.files.RangeService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server that runs beside Spark, as a process of its own. It gets its token on standard input,
 * and ends when that does, so it cannot outlive this JVM.
 */
final class Sidecar implements Server {
  private static final String READY = "Narrows is ready at ";
  private static final int TOKEN_BYTES = 32;
  private static final int MOST_SECONDS_TO_START = 60;
  private static final Logger LOG = LoggerFactory.getLogger(Sidecar.class);

  private final Path java;
  private final SidecarSettings settings;
  private final SparkConf conf;

  private volatile @Nullable Process process;

  /** Holds the files of one process: what it spills, and whatever else is temporary. */
  private @Nullable Path folder;

  private @Nullable ClassArchive archive;
  private @Nullable RangeService files;

  Sidecar(Path java, SidecarSettings settings, SparkConf conf) {
    this.java = java;
    this.settings = settings;
    this.conf = conf;
  }

  @Override
  public ServerAddress start() throws IOException {
    Process last = process;
    if (last != null && !last.isAlive()) {
      LOG.warn("The Narrows server ended with status {}, and is restarted", last.exitValue());
    }
    stop();
    Path own = Files.createTempDirectory(Path.of(Utils.getLocalDir(conf)), "narrows-");
    folder = own;
    Path jar = CarriedServer.unpack(own);
    List<String> archiveOptions = List.of();
    if (ClassArchive.suits(settings)) {
      archive = new ClassArchive(java, jar, own);
      archiveOptions = archive.open();
    }
    String token = newToken();
    files = new RangeService(token);
    Process started =
        SidecarCommand.of(java, jar, own, settings, archiveOptions, files.port()).start();
    process = started;
    CompletableFuture<String> url = follow(started);
    try {
      Writer input = started.outputWriter(UTF_8);
      input.write(token + "\n");
      input.flush();
    } catch (IOException ended) {
      // Its last words, which are awaited next, say more than a broken pipe does.
      LOG.debug("The Narrows server did not take its token", ended);
    }
    try {
      return new ServerAddress(
          url.orTimeout(MOST_SECONDS_TO_START, TimeUnit.SECONDS).join(), token);
    } catch (CompletionException failure) {
      throw new IOException("the Narrows server did not start: " + failure.getCause(), failure);
    }
  }

  @Override
  public boolean isAlive() {
    Process current = process;
    return current != null && current.isAlive();
  }

  @Override
  public boolean isOurs() {
    return true;
  }

  /** It has nothing to save, and a JVM that ends by itself would keep Spark waiting. */
  @Override
  public void stop() {
    Process last = process;
    process = null;
    if (last != null) {
      last.destroyForcibly().onExit().completeOnTimeout(last, 5, TimeUnit.SECONDS).join();
    }
    if (files != null) {
      files.close();
      files = null;
    }
    if (archive != null) {
      archive.close();
      archive = null;
    }
    if (folder != null) {
      Utils.deleteRecursively(folder.toFile());
      folder = null;
    }
  }

  /** Passes what the server prints to Spark's log, and gives its URL once it is ready. */
  private static CompletableFuture<String> follow(Process server) {
    CompletableFuture<String> url = new CompletableFuture<>();
    Thread reader = new Thread(() -> read(server, url), "narrows-server-log");
    reader.setDaemon(true);
    reader.start();
    return url;
  }

  private static void read(Process server, CompletableFuture<String> url) {
    StringJoiner complaints = new StringJoiner(" ").setEmptyValue("it printed nothing");
    try (BufferedReader output = server.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(READY)) {
          url.complete(line.substring(READY.length()));
        } else if (line.startsWith("INFO")) {
          LOG.info("Server: {}", line);
        } else {
          LOG.warn("Server: {}", line);
          if (!url.isDone()) {
            complaints.add(line);
          }
        }
      }
    } catch (IOException stopped) {
      LOG.debug("The Narrows server's output was closed", stopped);
    }
    url.completeExceptionally(new IOException(complaints.toString()));
  }

  private static String newToken() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return HexFormat.of().formatHex(token);
  }
}
