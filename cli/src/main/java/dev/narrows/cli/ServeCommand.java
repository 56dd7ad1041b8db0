package dev.narrows.cli;

import com.google.common.base.Throwables;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.plan.Location;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.session.SqlEngine;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve tables over Arrow Flight.")
final class ServeCommand extends Subcommand {

  private static final Duration WARM_UP_BEFORE_READY = Duration.ofSeconds(5);
  private static final Duration IDLE_BEFORE_WARM_UP = Duration.ofSeconds(2);

  @Mixin private DataOptions dataOptions;

  @Option(
      names = "--allow",
      paramLabel = "PATH",
      description = "One more file, folder or s3:// prefix that queries may read. May be repeated.")
  private List<String> allowed = new ArrayList<>();

  @Mixin private ListeningOptions listeningOptions;

  @Option(
      names = "--drain-timeout",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "How long running queries may go on after SIGTERM. Default: 10s.")
  private Duration drainTimeout = Duration.ofSeconds(10);

  @Mixin private EngineOptions engineOptions;
  @Mixin private MonitoringOptions monitoringOptions;

  @Option(names = "--no-warm-up", description = "Be ready sooner, with slower first queries.")
  private boolean noWarmUp;

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    ServerSettings listening = listeningOptions.settings(this, terminal);
    EngineSettings settings = engineOptions.settings(this);
    SqlEngine engine = dataOptions.open(sources(), settings);
    QueryLog log;
    Optional<Metrics> metrics;
    try {
      log = monitoringOptions.openLog(terminal, engine.history());
      metrics = monitoringOptions.openMetrics(this, listening.host(), engine.history());
    } catch (IOException | RuntimeException failure) {
      engine.close();
      throw failure;
    }
    NarrowsServer server = listen(engine, listening);
    if (metrics.isPresent()) {
      metrics.get().start(server);
      terminal.print("Metrics are at " + metrics.get().url() + "\n");
    }
    WarmUp warmUp = new WarmUp(settings, () -> server.isIdleFor(IDLE_BEFORE_WARM_UP));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, log)));
    Runtime.getRuntime().addShutdownHook(new Thread(warmUp::close));
    if (!noWarmUp) {
      warmUp.start(WARM_UP_BEFORE_READY);
    }
    terminal.print("Narrows is ready at " + server.url() + "\n");
    server.awaitTermination();
  }

  private DataSources sources() {
    if (!dataOptions.anyGiven() && allowed.isEmpty()) {
      throw usageError("Give --data DIR, or else --table NAME=LOCATION or --allow PATH");
    }
    DataSources sources = dataOptions.sources(this);
    for (String path : allowed) {
      // An empty path, as from a variable that is not set, would stand for the working directory.
      Location location = path.isEmpty() ? null : Location.parse(path, false);
      if (location == null || !(location.isInBucket() || Files.exists(Path.of(location.path())))) {
        throw new CommandException(
            "--allow takes a file or folder, and there is no '" + path + "'");
      }
      sources = sources.allowing(location);
    }
    return sources;
  }

  private void stop(NarrowsServer server, QueryLog log) {
    try (log;
        server) {
      server.drain(drainTimeout);
    }
  }

  private static NarrowsServer listen(SqlEngine engine, ServerSettings listening)
      throws IOException {
    try {
      return NarrowsServer.start(engine, listening);
    } catch (IllegalArgumentException mistake) {
      throw new CommandException("Cannot set up TLS: " + mistake.getMessage(), mistake);
    } catch (FileSystemException unreadable) {
      throw unreadable;
    } catch (IOException failure) {
      throw new CommandException(
          "Cannot listen on port %d: %s. Choose another with --port; 0 picks a free one."
              .formatted(listening.port(), Throwables.getRootCause(failure).getMessage()),
          failure);
    }
  }
}
