package dev.narrows.spark.server;

import dev.narrows.spark.client.ServerAddress;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The settings that name a running server, and say how to be let in. */
public final class RemoteSettings {
  private static final String SERVER = "spark.narrows.server";
  private static final String TOKEN = SERVER + ".token";
  private static final String TOKEN_FILE = SERVER + ".tokenFile";
  private static final String TOKEN_VARIABLE = "NARROWS_TOKEN";
  private static final String AUTHORITY = SERVER + ".tls.ca";
  private static final String CERTIFICATE = SERVER + ".tls.cert";
  private static final String KEY = SERVER + ".tls.key";
  private static final String INSECURE = SERVER + ".insecure";
  private static final String REDACTION = "spark.redaction.regex";

  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");

  private RemoteSettings() {}

  public static boolean namesServer(SparkConf conf) {
    return text(conf, SERVER) != null;
  }

  /** Spark's own pattern hides the token from its UI and logs, but users may replace that. */
  public static void hideToken(SparkConf conf) {
    String pattern = text(conf, REDACTION);
    if (pattern != null
        && conf.contains(TOKEN)
        && !Pattern.compile(pattern).matcher(TOKEN).find()) {
      conf.set(REDACTION, pattern + "|" + Pattern.quote(TOKEN));
    }
  }

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is wrong
   */
  static ServerAddress address(SparkConf conf) {
    URI url = url(conf.get(SERVER).strip());
    boolean encrypted = url.getScheme().equals("grpc+tls");
    ServerAddress.Tls tls =
        new ServerAddress.Tls(file(conf, AUTHORITY), file(conf, CERTIFICATE), file(conf, KEY));
    if (!encrypted && !tls.equals(ServerAddress.Tls.NONE)) {
      throw new IllegalArgumentException(
          "The settings of TLS need a " + SERVER + " that begins with grpc+tls://");
    }
    if ((tls.clientCertificate() == null) != (tls.clientKey() == null)) {
      throw new IllegalArgumentException(CERTIFICATE + " and " + KEY + " go together");
    }
    String token = token(conf);
    if (token != null
        && !encrypted
        && !LOOPBACK.matcher(url.getHost()).matches()
        && !conf.getBoolean(INSECURE, false)) {
      throw new IllegalArgumentException(
          "Others could read the token on its way to %s. Use grpc+tls://, or else set %s to true"
              .formatted(url, INSECURE));
    }
    return new ServerAddress(url.toString(), token, tls);
  }

  private static URI url(String text) {
    if (text.contains("@")) {
      // The message must not repeat a password.
      throw new IllegalArgumentException(SERVER + " takes no user or password; use " + TOKEN_FILE);
    }
    String mistake =
        "%s takes a URL such as grpc://127.0.0.1:8815, not '%s'".formatted(SERVER, text);
    URI url;
    try {
      url = URI.create(text.contains("://") ? text : "grpc://" + text);
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException(mistake, malformed);
    }
    if (!List.of("grpc", "grpc+tcp", "grpc+tls").contains(String.valueOf(url.getScheme()))
        || url.getPort() < 1
        || url.getPort() > Character.MAX_VALUE) {
      throw new IllegalArgumentException(mistake);
    }
    return url;
  }

  private static @Nullable String token(SparkConf conf) {
    String token = text(conf, TOKEN);
    String file = file(conf, TOKEN_FILE);
    if (token == null && file != null) {
      token = readToken(Path.of(file));
    }
    if (token == null && !System.getenv().getOrDefault(TOKEN_VARIABLE, "").isBlank()) {
      token = System.getenv(TOKEN_VARIABLE).strip();
    }
    if (token != null && !VISIBLE_ASCII.matcher(token).matches()) {
      throw new IllegalArgumentException("The token for " + SERVER + " must be one word of ASCII");
    }
    return token;
  }

  /** The file has the form of the server's: a line of TOKEN or USER:TOKEN. */
  private static String readToken(Path file) {
    List<String> lines;
    try {
      lines =
          Files.readAllLines(file).stream()
              .map(line -> line.replace("\uFEFF", "").strip())
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .toList();
    } catch (IOException failure) {
      throw new IllegalArgumentException(TOKEN_FILE + " cannot be read: " + failure, failure);
    }
    if (lines.size() != 1) {
      throw new IllegalArgumentException(
          "%s must hold one token, and %s has %d".formatted(TOKEN_FILE, file, lines.size()));
    }
    return lines.get(0).substring(lines.get(0).indexOf(':') + 1).strip();
  }

  private static @Nullable String file(SparkConf conf, String key) {
    String path = text(conf, key);
    if (path != null && !Files.isReadable(Path.of(path))) {
      throw new IllegalArgumentException("%s is '%s', which cannot be read".formatted(key, path));
    }
    return path;
  }

  private static @Nullable String text(SparkConf conf, String key) {
    String text = conf.get(key, "").strip();
    return text.isEmpty() ? null : text;
  }
}
