package dev.narrows.cli;

import dev.narrows.server.LocalFolders;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Credentials;
import dev.narrows.server.access.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a server that are about its clients: where, who, and for how long. */
final class ListeningOptions {
  static final int PORT = 8815;
  static final int LAST_PORT = 65_535;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen. Any but loopback needs TLS and a login. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "0 picks a free port. Default: " + PORT + ".")
  private int port = PORT;

  @Mixin private SecretOptions secrets;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "The server's certificate chain, in PEM.")
  private @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in PEM.")
  private @Nullable Path key;

  @Option(
      names = "--tls-client-ca",
      paramLabel = "FILE",
      description = "Let in only clients whose certificate this authority signed.")
  private @Nullable Path clientAuthority;

  @Option(names = "--insecure", description = "Listen beyond loopback even without TLS or a login.")
  private boolean insecure;

  @Option(
      names = "--query-timeout",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "Stop a query after this long, such as 30s or 5m. Default: never.")
  private Duration queryTimeout = Duration.ZERO;

  @Option(
      names = "--idle-timeout",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "How long a ticket, a session or an unread result is kept. Default: 30m.")
  private Duration idleTimeout = ServerSettings.USUAL_IDLE_TIMEOUT;

  ServerSettings settings(Subcommand command, Terminal terminal) throws IOException {
    if (port < 0 || port > LAST_PORT) {
      throw command.usageError("--port must be from 0 to " + LAST_PORT);
    }
    Optional<Tls> tls = Optional.empty();
    if (certificate != null && key != null) {
      tls = Optional.of(new Tls(certificate, key, Optional.ofNullable(clientAuthority)));
    } else if (certificate != null || key != null || clientAuthority != null) {
      throw command.usageError("TLS needs both --tls-cert and --tls-key");
    }
    Credentials credentials = secrets.accepted(terminal.environment());
    try {
      return new ServerSettings(
          InetAddress.getByName(host),
          port,
          credentials,
          tls,
          insecure,
          Optional.of(queryTimeout).filter(Duration::isPositive),
          idleTimeout,
          LocalFolders.NONE);
    } catch (UnknownHostException _) {
      throw command.usageError(
          "--host takes an address or a name of this machine, not '" + host + "'");
    } catch (IllegalArgumentException mistake) {
      throw command.usageError(String.valueOf(mistake.getMessage()));
    }
  }
}
