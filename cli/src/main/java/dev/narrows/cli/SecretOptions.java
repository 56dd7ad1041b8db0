package dev.narrows.cli;

import dev.narrows.server.access.Credentials;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Where tokens and passwords come from, for a server and for its clients alike. No option takes a
 * secret itself, since every user of the machine can read a command line.
 */
final class SecretOptions {
  private static final String TOKEN = "NARROWS_TOKEN";
  private static final String USER = "NARROWS_USER";
  private static final String PASSWORD = "NARROWS_PASSWORD";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Lines of TOKEN or USER:TOKEN. " + TOKEN + " holds one too.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Lines of USER:PASSWORD. " + USER + " and " + PASSWORD + " hold one too.")
  private @Nullable Path passwordFile;

  /** What a client logs in with. */
  record Secret(Optional<String> user, String value) {
    @Override
    public String toString() {
      return "a secret";
    }
  }

  boolean anyGiven() {
    return tokenFile != null || passwordFile != null;
  }

  /** All that a server is to accept. */
  Credentials accepted(Map<String, String> environment) throws IOException {
    Credentials credentials = new Credentials();
    try {
      if (tokenFile != null) {
        credentials.addTokens(tokenFile);
      }
      if (passwordFile != null) {
        credentials.addPasswords(passwordFile);
      }
      // A variable that is set but empty is refused, or a failed look-up would leave the server
      // open.
      if (environment.containsKey(TOKEN)) {
        fromVariable(
            TOKEN, () -> credentials.addToken(":" + TOKEN, variable(environment, TOKEN).strip()));
      }
      if (environment.containsKey(PASSWORD)) {
        fromVariable(
            USER + " and " + PASSWORD,
            () ->
                credentials.addPassword(
                    variable(environment, USER), variable(environment, PASSWORD)));
      }
    } catch (IllegalArgumentException mistake) {
      throw new CommandException(String.valueOf(mistake.getMessage()), mistake);
    }
    return credentials;
  }

  /** The one secret that a client is to send. A file comes before the environment. */
  Optional<Secret> presented(Map<String, String> environment) throws IOException {
    List<Secret> secrets = new ArrayList<>();
    try {
      if (tokenFile != null) {
        Credentials.read(tokenFile, (_, token) -> secrets.add(new Secret(Optional.empty(), token)));
      }
      if (passwordFile != null) {
        String usualUser = variable(environment, USER);
        Credentials.read(
            passwordFile,
            (user, password) ->
                secrets.add(
                    new Secret(
                        Optional.of(Objects.requireNonNullElse(user, usualUser)), password)));
      }
    } catch (IllegalArgumentException mistake) {
      throw new CommandException(String.valueOf(mistake.getMessage()), mistake);
    }
    if (secrets.size() > 1) {
      throw new CommandException(
          "A client sends one token or password, and --token-file and --password-file hold "
              + secrets.size());
    }
    if (!variable(environment, TOKEN).isBlank()) {
      secrets.add(new Secret(Optional.empty(), variable(environment, TOKEN).strip()));
    }
    if (!variable(environment, PASSWORD).isEmpty()) {
      secrets.add(
          new Secret(Optional.of(variable(environment, USER)), variable(environment, PASSWORD)));
    }
    return secrets.stream().findFirst();
  }

  private static String variable(Map<String, String> environment, String name) {
    return environment.getOrDefault(name, "");
  }

  private static void fromVariable(String name, Runnable addition) {
    try {
      addition.run();
    } catch (IllegalArgumentException mistake) {
      throw new IllegalArgumentException(name + ": " + mistake.getMessage(), mistake);
    }
  }
}
