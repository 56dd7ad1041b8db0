package dev.narrows.cli;

import dev.narrows.server.session.QueryHistory;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a server that say how it is watched. */
final class MonitoringOptions {
  @Option(
      names = "--query-log",
      paramLabel = "FILE",
      description = "Add a line for each query to FILE. Default: standard error.")
  private @Nullable Path log;

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serve /metrics for Prometheus on this port of --host, without TLS or a login.")
  private @Nullable Integer metricsPort;

  QueryLog openLog(Terminal terminal, QueryHistory history) throws IOException {
    QueryLog lines =
        new QueryLog(
            log == null
                ? terminal.err()
                : Files.newOutputStream(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    history.listen(lines);
    return lines;
  }

  Optional<Metrics> openMetrics(Subcommand command, InetAddress host, QueryHistory history)
      throws IOException {
    if (metricsPort == null) {
      return Optional.empty();
    }
    if (metricsPort < 0 || metricsPort > ListeningOptions.LAST_PORT) {
      throw command.usageError("--metrics-port must be from 0 to " + ListeningOptions.LAST_PORT);
    }
    try {
      return Optional.of(new Metrics(new InetSocketAddress(host, metricsPort), history));
    } catch (BindException failure) {
      throw new CommandException(
          "Cannot listen on the --metrics-port %d: %s".formatted(metricsPort, failure.getMessage()),
          failure);
    }
  }
}
