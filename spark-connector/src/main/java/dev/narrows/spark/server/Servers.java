package dev.narrows.spark.server;

import dev.narrows.spark.client.ServerClient;
import dev.narrows.spark.client.ServerException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This JVM's server, from the start of the plugin to its end. */
public final class Servers {
  private static final Optional<String> NOT_STARTED =
      Optional.of(
          "the plugin is not running; set spark.plugins to dev.narrows.spark.NarrowsPlugin");
  private static final Logger LOG = LoggerFactory.getLogger(Servers.class);

  /** Null on the driver of a cluster whose executors each have a sidecar. */
  private static volatile @Nullable Connection connection;

  private static volatile Optional<String> lastingRefusal = NOT_STARTED;

  private Servers() {}

  /**
   * A connected client. It waits for a server that is starting, and restarts one that died.
   *
   * @throws ServerException if there is no server to be had
   */
  public static ServerClient client() {
    Connection current = connection;
    if (current == null) {
      throw ServerException.unavailable(lastingRefusal.orElse("this JVM has no Narrows server"));
    }
    return current.client();
  }

  /** Why nothing can be offloaded just now. It is cheap, but may wait for a server to start. */
  public static Optional<String> refusal() {
    Connection current = connection;
    return current == null ? lastingRefusal : current.refusal();
  }

  /** Whether the driver may call {@link #client} itself, and not only through a task. */
  public static boolean isOnDriver() {
    return connection != null;
  }

  /**
   * Starts to connect, or else makes room for the executors' sidecars.
   *
   * @throws IllegalArgumentException if a setting is wrong
   */
  public static synchronized void openOnDriver(SparkConf conf) {
    close();
    RemoteSettings.hideToken(conf);
    // The local executor is about to unpack the archives again, over the driver's. Then it opens.
    if (SidecarSettings.isLocal(conf) && UnpackedArchives.areGiven(conf)) {
      return;
    }
    lastingRefusal = Optional.empty();
    if (RemoteSettings.namesServer(conf) || SidecarSettings.isLocal(conf)) {
      open(conf, Servers::refuse);
    } else {
      SidecarSettings.of(conf).addToExecutorOverhead(conf);
      LOG.info("Narrows is active, with a server beside each executor");
    }
  }

  /**
   * Starts to connect.
   *
   * @param onRefusal is told if this executor will never have a server
   * @return false in local mode, if the driver has done so already
   */
  public static synchronized boolean openOnExecutor(SparkConf conf, Consumer<String> onRefusal) {
    if (!lastingRefusal.equals(NOT_STARTED)) {
      return false;
    }
    open(
        conf,
        reason -> {
          refuse(reason);
          onRefusal.accept(reason);
        });
    return true;
  }

  /** Leaves everything to Spark from now on, and says so once. */
  public static synchronized void refuse(String reason) {
    if (lastingRefusal.isEmpty()) {
      LOG.warn("Narrows is not active, and Spark runs as before: {}", reason);
    }
    lastingRefusal = Optional.of(reason);
  }

  /** Disconnects, and ends the sidecar. */
  public static synchronized void close() {
    Connection last = connection;
    connection = null;
    lastingRefusal = NOT_STARTED;
    if (last != null) {
      last.close();
    }
  }

  private static void open(SparkConf conf, Consumer<String> onRefusal) {
    lastingRefusal = Optional.empty();
    if (RemoteSettings.namesServer(conf)) {
      if (SidecarSettings.encrypts(conf)) {
        onRefusal.accept(
            "I/O encryption is on, and a shared server does not encrypt what it spills. Leave"
                + " spark.narrows.server unset");
      } else {
        connection = Connection.start(new RemoteServer(RemoteSettings.address(conf)));
      }
      return;
    }
    SidecarSettings settings = SidecarSettings.of(conf);
    Optional<Path> java =
        JavaRuntimes.ofThisMachine().after(UnpackedArchives.folders(conf)).find(settings.java());
    if (java.isPresent()) {
      connection = Connection.start(new Sidecar(java.get(), settings, conf));
    } else {
      onRefusal.accept(JavaRuntimes.remedy(settings.java()));
    }
  }
}
