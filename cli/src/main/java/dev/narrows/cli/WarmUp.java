package dev.narrows.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.warmup.WarmUpWorkload;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Secrets;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.management.JMException;
import org.apache.arrow.vector.VectorSchemaRoot;

/**
 * Runs a miniature workload until the JIT has compiled the engine's loops; before that, the Vector
 * API is emulated. It has servers and files of its own, and shares only the compiled code.
 */
final class WarmUp implements AutoCloseable {
  /** A loop is compiled after some 600 batches, and a query has about 50. */
  private static final int ROUNDS = 24;

  /** In some rounds nothing is found in a cache, so that planning and admission get warm too. */
  private static final int ROUNDS_BETWEEN_CHANGES = 6;

  /** Code that runs once a call leaves the interpreter after 200 calls. */
  static final int ROUND_TRIPS = 200;

  private static final long MEMORY_BYTES = 128 << 20;

  /** In a smaller heap the warm-up could take what the real queries were promised. */
  private static final long LEAST_HEAP_BYTES = 4 * MEMORY_BYTES;

  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final System.Logger LOG = System.getLogger(WarmUp.class.getName());

  private final EngineSettings settings;
  private final BooleanSupplier mayRun;
  private final Thread thread =
      Thread.ofPlatform().name("narrows-warm-up").daemon().unstarted(this::run);

  /** Whether the heap holds the warm-up's memory beside all that the real queries were promised. */
  private final boolean mayPause;

  private volatile boolean closed;

  /**
   * Prepares to warm what an engine with these settings will use.
   *
   * @param mayRun asked before each query, none of which takes long
   */
  WarmUp(EngineSettings real, BooleanSupplier mayRun) {
    this.settings =
        real.withThreads(Math.min(real.threads(), 2))
            .withMemoryBytes(MEMORY_BYTES)
            .withCacheBytes(real.cacheBytes() == 0 ? 0 : MEMORY_BYTES / 2);
    this.mayRun = mayRun;
    this.mayPause = Runtime.getRuntime().maxMemory() - real.memoryBytes() >= LEAST_HEAP_BYTES;
  }

  /** Starts in the background, and waits no longer than the given time for it. */
  void start(Duration wait) throws InterruptedException {
    if (Runtime.getRuntime().maxMemory() >= LEAST_HEAP_BYTES) {
      thread.start();
      thread.join(wait);
    }
  }

  /** Stops after the current query, and waits until the files are gone. */
  @Override
  public void close() {
    closed = true;
    Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(5));
  }

  private void run() {
    try {
      CompilerDirectives.install();
      runRounds(ROUNDS);
    } catch (IOException | JMException | RuntimeException failure) {
      LOG.log(System.Logger.Level.WARNING, "The warm-up stopped early: " + failure);
    }
  }

  void runRounds(int rounds) throws IOException {
    Path directory = Files.createTempDirectory("narrows-warm-up-");
    try {
      WarmUpWorkload.writeTables(directory);
      runRounds(rounds, directory);
    } finally {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void runRounds(int rounds, Path directory) throws IOException {
    List<String> queries = WarmUpWorkload.queries();

    String token = Secrets.newToken();
    ServerSettings own = ServerSettings.onlyFor(token);
    DataSources tables = DataSources.of(directory);
    try (NarrowsServer cached = NarrowsServer.start(tables, settings, own);
        NarrowsServer uncached = NarrowsServer.start(tables, settings.withCacheBytes(0), own);
        Connection toCached = new FlightConnection(cached, token);
        Connection toUncached = new FlightConnection(uncached, token)) {
      for (int call = 0; call < ROUND_TRIPS && awaitTurn(); call++) {
        toUncached.query(new Statement.Sql(WarmUpWorkload.SHORTEST_QUERY), WarmUp::discard);
      }
      for (int round = 0; round < rounds; round++) {
        if (round % ROUNDS_BETWEEN_CHANGES == 0) {
          touchFiles(directory);
        }
        String freshText = " ".repeat(round / ROUNDS_BETWEEN_CHANGES);
        Connection connection = round % 3 == 1 ? toUncached : toCached;
        for (String query : queries) {
          if (!awaitTurn()) {
            return;
          }
          connection.query(new Statement.Sql(query + freshText), WarmUp::discard);
        }
      }
    }
  }

  /** False if the warm-up is to end. */
  private boolean awaitTurn() {
    while (!closed && !mayRun.getAsBoolean()) {
      if (!mayPause) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
    return !closed;
  }

  private static void touchFiles(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      }
    }
  }

  private static void discard(VectorSchemaRoot batch, BooleanSupplier next) {
    while (next.getAsBoolean()) {
      batch.clear();
    }
  }
}
