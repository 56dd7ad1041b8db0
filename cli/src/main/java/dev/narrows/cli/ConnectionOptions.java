package dev.narrows.cli;

import com.google.common.net.InetAddresses;
import dev.narrows.server.access.Tls;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.grpc.NettyClientBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a client that say which server to use, and how to prove who it is. */
final class ConnectionOptions {
  private static final String EXAMPLE = "grpc://127.0.0.1:" + ListeningOptions.PORT;
  private static final String TLS_SCHEME = "grpc+tls";

  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "Use a running server, such as " + EXAMPLE + " or " + TLS_SCHEME + "://HOST:PORT.")
  private @Nullable String url;

  @Mixin private SecretOptions secrets;

  @Option(
      names = "--tls-ca",
      paramLabel = "FILE",
      description = "The authority that signed the server's certificate. Default: the system's.")
  private @Nullable Path authority;

  // The plain names of these three are a server's, whose environment a client often shares.
  @Variable("NARROWS_CLIENT_TLS_CERT")
  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "This client's certificate, where the server wants one.")
  private @Nullable Path certificate;

  @Variable("NARROWS_CLIENT_TLS_KEY")
  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key.")
  private @Nullable Path key;

  @Variable("NARROWS_CLIENT_INSECURE")
  @Option(names = "--insecure", description = "Send a secret to another machine even without TLS.")
  private boolean insecure;

  boolean namesServer() {
    return url != null;
  }

  boolean anyGiven() {
    return secrets.anyGiven() || namesTlsFiles() || insecure;
  }

  FlightConnection connect(Subcommand command, Terminal terminal) throws IOException {
    String server = Objects.requireNonNull(url);
    URI address = checkedAddress(command);
    boolean tls = address.getScheme().equals(TLS_SCHEME);
    Optional<SecretOptions.Secret> secret = secrets.presented(terminal.environment());
    if (secret.isPresent() && !tls && !insecure && !isLoopback(address.getHost())) {
      throw command.usageError(
          "Others could read a secret on its way to "
              + server
              + ". Use "
              + TLS_SCHEME
              + "://, or else --insecure");
    }
    FlightClient.Builder client = FlightClient.builder().location(new Location(address));
    return withTls(
        client::trustedCertificates,
        client::clientCertificate,
        () -> new FlightConnection(server, client, secret));
  }

  /** For gRPC's own services, which need no login. Without --server, it leads to the usual port. */
  ManagedChannel channel(Subcommand command) throws IOException {
    NettyClientBuilder client =
        new NettyClientBuilder().location(new Location(checkedAddress(command)));
    return withTls(
        client::trustedCertificates, client::clientCertificate, () -> client.build().build());
  }

  private URI checkedAddress(Subcommand command) {
    URI address = address(Objects.requireNonNullElse(url, EXAMPLE));
    if (namesTlsFiles() && !address.getScheme().equals(TLS_SCHEME)) {
      throw command.usageError(
          "The options of TLS need a --server that begins with " + TLS_SCHEME + "://");
    }
    if ((certificate == null) != (key == null)) {
      throw command.usageError("--tls-cert and --tls-key go together");
    }
    return address;
  }

  /** Arrow's two builders share no type. */
  private <T> T withTls(
      Consumer<InputStream> trust, BiConsumer<InputStream, InputStream> identify, Supplier<T> build)
      throws IOException {
    try {
      if (authority != null) {
        trust.accept(Tls.readCertificates(authority));
      }
      if (certificate != null && key != null) {
        identify.accept(Tls.readCertificates(certificate), Tls.readKey(key));
      }
      return build.get();
    } catch (IllegalArgumentException mistake) {
      throw new CommandException("Cannot set up TLS: " + mistake.getMessage(), mistake);
    }
  }

  private boolean namesTlsFiles() {
    return authority != null || certificate != null || key != null;
  }

  private static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  private static URI address(String server) {
    if (server.contains("@")) { // The message must not repeat a password.
      throw new CommandException(
          "The URL of --server takes no user or password. Use --password-file, or NARROWS_USER"
              + " and NARROWS_PASSWORD");
    }
    String mistake = "'" + server + "' is not a server's URL, such as " + EXAMPLE;
    try {
      URI uri = new URI(server.contains("://") ? server : "grpc://" + server);
      if (!List.of("grpc", "grpc+tcp", TLS_SCHEME).contains(uri.getScheme())
          || uri.getHost() == null
          || uri.getPort() < 1
          || uri.getPort() > ListeningOptions.LAST_PORT) {
        throw new CommandException(mistake);
      }
      return uri;
    } catch (URISyntaxException malformed) {
      throw new CommandException(mistake, malformed);
    }
  }
}
