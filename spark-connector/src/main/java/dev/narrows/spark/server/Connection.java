package dev.narrows.spark.server;

import dev.narrows.spark.client.ServerAddress;
import dev.narrows.spark.client.ServerClient;
import dev.narrows.spark.client.ServerException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a client connected to a server. A query waits for a start or a restart, but never for a
 * server that is known to be out of reach: a background thread finds out when that is back.
 */
final class Connection {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(5);

  /** A server that was started this often within {@link #RESTART_PERIOD} is given a rest. */
  private static final int MOST_STARTS = 6;

  private static final Duration RESTART_PERIOD = Duration.ofMinutes(1);
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  private final Server server;
  private final ScheduledExecutorService checks =
      Executors.newSingleThreadScheduledExecutor(Connection::newThread);
  private final Deque<Long> startNanos = new ArrayDeque<>();

  private volatile @Nullable ServerClient client;
  private volatile @Nullable String failure;
  private boolean closed;

  private Connection(Server server) {
    this.server = server;
  }

  /** Returns at once, and connects in the background. */
  @SuppressWarnings("FutureReturnValueIgnored") // A check keeps its own failure.
  static Connection start(Server server) {
    Connection connection = new Connection(server);
    connection.checks.scheduleWithFixedDelay(
        connection::check, 0, BETWEEN_CHECKS.toMillis(), TimeUnit.MILLISECONDS);
    return connection;
  }

  ServerClient client() {
    if (failure == null && !isConnected()) {
      connectUnlessFailed();
    }
    String reason = failure;
    ServerClient connected = client;
    if (reason != null || connected == null) {
      throw ServerException.unavailable(
          Objects.requireNonNullElse(reason, "the server is restarting"));
    }
    return connected;
  }

  Optional<String> refusal() {
    if (failure == null && !isConnected()) {
      connectUnlessFailed();
    }
    return Optional.ofNullable(failure);
  }

  void close() {
    checks.shutdownNow();
    synchronized (this) {
      closed = true;
      failure = "Spark has stopped";
      server.stop();
      disconnect();
    }
  }

  private boolean isConnected() {
    return client != null && server.isAlive();
  }

  private synchronized void connectUnlessFailed() {
    if (failure == null) {
      connect();
    }
  }

  private void check() {
    ServerClient connected = client;
    if (connected == null || !server.isAlive()) {
      connect();
    } else if (!server.isOurs()) {
      // Running queries keep their client through a failed check, which may only have been slow.
      try {
        connected.checkVersion();
        succeed();
      } catch (RuntimeException unreachable) {
        fail(unreachable);
      }
    }
  }

  private synchronized void connect() {
    if (closed || isConnected()) {
      return;
    }
    try {
      disconnect();
      countStart();
      ServerAddress address = server.start();
      client = ServerClient.connect(address);
      failure = null;
      LOG.info("Narrows is active, with the server at {}", address);
    } catch (IOException | RuntimeException cause) {
      server.stop();
      // An interrupt is a cancelled task or the end of Spark, and says nothing about the server.
      if (!Thread.currentThread().isInterrupted()) {
        fail(cause);
      }
    }
  }

  private void countStart() {
    if (!server.isOurs()) {
      return;
    }
    long now = System.nanoTime();
    startNanos.removeIf(start -> now - start > RESTART_PERIOD.toNanos());
    if (startNanos.size() >= MOST_STARTS) {
      throw ServerException.unavailable(
          "the Narrows server keeps ending; see its lines in the log, and spark.narrows.memory");
    }
    startNanos.add(now);
  }

  private synchronized void succeed() {
    if (failure != null && !closed) {
      failure = null;
      LOG.info("Narrows is active again");
    }
  }

  private synchronized void fail(Exception cause) {
    String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    if (failure == null && !checks.isShutdown()) {
      LOG.warn("Narrows is not active, and Spark runs as before: {}", reason);
    }
    failure = reason;
  }

  private void disconnect() {
    ServerClient last = client;
    client = null;
    if (last != null) {
      last.close();
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "narrows-connection");
    thread.setDaemon(true);
    return thread;
  }
}
