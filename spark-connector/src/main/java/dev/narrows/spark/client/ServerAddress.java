package dev.narrows.spark.client;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a server is, and what it takes to be let in.
 *
 * @param url {@code grpc://host:port} or {@code grpc+tls://host:port}
 */
public record ServerAddress(String url, @Nullable String token, Tls tls) implements Serializable {
  /**
   * The paths of PEM files, for a URL with TLS.
   *
   * @param trustedCertificates without them, the JVM's are trusted
   */
  public record Tls(
      @Nullable String trustedCertificates,
      @Nullable String clientCertificate,
      @Nullable String clientKey)
      implements Serializable {
    public static final Tls NONE = new Tls(null, null, null);
  }

  public ServerAddress(String url, @Nullable String token) {
    this(url, token, Tls.NONE);
  }

  @Override
  public String toString() {
    // A URL is no place for a password, but one that has been put there is not repeated.
    return url.replaceFirst("[^/]*@", "");
  }
}
