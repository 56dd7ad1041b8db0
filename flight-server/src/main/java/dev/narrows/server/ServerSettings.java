package dev.narrows.server;

import static com.google.common.base.Preconditions.checkArgument;

import dev.narrows.server.access.Credentials;
import dev.narrows.server.access.Tls;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;

/**
 * Where a {@link NarrowsServer} listens, whom it lets in, and how long it waits.
 *
 * @param port 0 picks a free one
 * @param credentials if there are any, every call must show one
 * @param insecure whether it may listen beyond loopback without both TLS and a login
 * @param queryTimeout the longest that a call may take, from its planning to its last row
 * @param idleTimeout how long a ticket is good, and how long a call waits for its client
 */
public record ServerSettings(
    InetAddress host,
    int port,
    Credentials credentials,
    Optional<Tls> tls,
    boolean insecure,
    Optional<Duration> queryTimeout,
    Duration idleTimeout,
    LocalFolders localFolders) {
  public static final Duration USUAL_IDLE_TIMEOUT = Duration.ofMinutes(30);

  public ServerSettings {
    checkArgument(
        host.isLoopbackAddress()
            || insecure
            || tls.filter(given -> given.clientAuthority().isPresent() || !credentials.isEmpty())
                .isPresent(),
        "Listening on %s lets other machines in, so it needs both TLS and a login, or else"
            + " --insecure",
        host.getHostAddress());
    checkArgument(
        idleTimeout.isPositive() && queryTimeout.map(Duration::isPositive).orElse(true),
        "A time-out must be above zero");
  }

  /** Open to anyone on this machine. */
  public static ServerSettings onLoopback(int port) {
    return new ServerSettings(
        InetAddress.ofLiteral("127.0.0.1"),
        port,
        new Credentials(),
        Optional.empty(),
        false,
        Optional.empty(),
        USUAL_IDLE_TIMEOUT,
        LocalFolders.NONE);
  }

  /** On a free port of this machine, and closed to its other users. */
  public static ServerSettings onlyFor(String token) {
    return onLoopback(0).withCredentials(new Credentials().addToken("owner", token));
  }

  public ServerSettings withCredentials(Credentials newCredentials) {
    return new ServerSettings(
        host, port, newCredentials, tls, insecure, queryTimeout, idleTimeout, localFolders);
  }

  public ServerSettings withLocalFolders(LocalFolders newFolders) {
    return new ServerSettings(
        host, port, credentials, tls, insecure, queryTimeout, idleTimeout, newFolders);
  }

  public ServerSettings withTls(Tls newTls) {
    return new ServerSettings(
        host,
        port,
        credentials,
        Optional.of(newTls),
        insecure,
        queryTimeout,
        idleTimeout,
        localFolders);
  }

  public ServerSettings withQueryTimeout(Duration newTimeout) {
    return new ServerSettings(
        host, port, credentials, tls, insecure, Optional.of(newTimeout), idleTimeout, localFolders);
  }

  public ServerSettings withIdleTimeout(Duration newTimeout) {
    return new ServerSettings(
        host, port, credentials, tls, insecure, queryTimeout, newTimeout, localFolders);
  }
}
