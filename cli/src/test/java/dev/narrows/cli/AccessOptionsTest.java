package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.tls.SelfSigned;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Credentials;
import dev.narrows.server.access.Tls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Logins and TLS, from the options of both sides. */
@Timeout(120)
class AccessOptionsTest {
  @TempDir static Path directory;
  private static SelfSigned serverIdentity;
  private static SelfSigned clientIdentity;

  private record Outcome(int status, String output) {}

  @BeforeAll
  static void makeCertificates() throws IOException {
    serverIdentity = SelfSigned.create("server", directory);
    clientIdentity = SelfSigned.create("client", directory);
  }

  @Test
  void servesOverTlsToThoseWhoTrustItAndLogIn() throws IOException {
    Path passwords = Files.writeString(directory.resolve("passwords"), "ann:secret\n");
    ServerSettings settings =
        ServerSettings.onLoopback(0)
            .withTls(new Tls(serverIdentity.certificate(), serverIdentity.key(), Optional.empty()))
            .withCredentials(new Credentials().addPasswords(passwords).addToken("bob", "token"));
    try (NarrowsServer server = start(settings)) {
      Object[] trusting = {"--server", server.url(), "--tls-ca", serverIdentity.certificate()};
      assertAnswers(query(Map.of("NARROWS_TOKEN", "token"), trusting));
      assertAnswers(query(Map.of("NARROWS_USER", "ann", "NARROWS_PASSWORD", "secret"), trusting));
      assertAnswers(
          query(
              Map.of(),
              "--server",
              server.url(),
              "--tls-ca",
              serverIdentity.certificate(),
              "--password-file",
              passwords));

      assertFails(query(Map.of(), trusting), "needs a login");
      assertThat(run(Map.of(), List.of("health"), trusting)).isEqualTo(new Outcome(0, "SERVING\n"));
      assertFails(run(Map.of(), List.of("health"), "--server", server.url()), "is unavailable");
      assertFails(
          query(Map.of("NARROWS_TOKEN", "token"), "--server", server.url()), "is unavailable");
      assertFails(
          query(Map.of("NARROWS_TOKEN", "token"), "--server", server.url().replace("+tls", "")),
          "is unavailable");
    }
  }

  @Test
  void mutualTlsLetsInOnlyTheAuthoritysClients() throws IOException {
    Tls tls =
        new Tls(
            serverIdentity.certificate(),
            serverIdentity.key(),
            Optional.of(clientIdentity.certificate()));
    try (NarrowsServer server = start(ServerSettings.onLoopback(0).withTls(tls))) {
      Function<SelfSigned, Outcome> as =
          identity ->
              query(
                  Map.of(),
                  "--server",
                  server.url(),
                  "--tls-ca",
                  serverIdentity.certificate(),
                  "--tls-cert",
                  identity.certificate(),
                  "--tls-key",
                  identity.key());
      assertAnswers(as.apply(clientIdentity));
      assertFails(as.apply(serverIdentity), "is unavailable");
      assertFails(
          query(Map.of(), "--server", server.url(), "--tls-ca", serverIdentity.certificate()),
          "is unavailable");
    }
  }

  @Test
  void aPasswordInAUrlIsNotRepeated() {
    Outcome outcome = query(Map.of(), "--server", "grpc://ann:hunter2@127.0.0.1:1");
    assertFails(outcome, "--password-file");
    assertThat(outcome.output()).doesNotContain("hunter2");
  }

  @Test
  void beyondLoopbackNeedsBothTlsAndALogin() {
    String refusal = "needs both TLS and a login, or else --insecure";
    assertFails(serve(Map.of(), "--host", "0.0.0.0"), refusal);
    assertFails(serve(Map.of("NARROWS_TOKEN", "token"), "--host", "::"), refusal);
    assertFails(
        serve(
            Map.of(),
            "--host",
            "0.0.0.0",
            "--tls-cert",
            serverIdentity.certificate(),
            "--tls-key",
            serverIdentity.key()),
        refusal);
  }

  @Test
  void aServerDoesNotStartOpenByMistake() throws IOException {
    assertFails(serve(Map.of("NARROWS_TOKEN", "")), "NARROWS_TOKEN: a name or a token is empty");
    assertFails(
        serve(Map.of(), "--token-file", Files.writeString(directory.resolve("empty"), "\n")),
        "only comments and empty lines");
    assertFails(
        serve(Map.of(), "--tls-client-ca", clientIdentity.certificate()),
        "both --tls-cert and --tls-key");
    assertFails(
        serve(
            Map.of(),
            "--tls-cert",
            serverIdentity.certificate(),
            "--tls-key",
            serverIdentity.certificate()),
        "has no line -----BEGIN PRIVATE KEY-----");
    assertFails(
        serve(
            Map.of(),
            "--tls-cert",
            serverIdentity.certificate(),
            "--tls-key",
            clientIdentity.key()),
        "is not the key of");
  }

  private static NarrowsServer start(ServerSettings settings) throws IOException {
    return NarrowsServer.start(
        DataSources.of(directory), EngineSettings.forMemory(64 << 20), settings);
  }

  private static void assertAnswers(Outcome outcome) {
    assertThat(outcome).isEqualTo(new Outcome(0, "n\n1\n"));
  }

  private static void assertFails(Outcome outcome, String message) {
    assertThat(outcome.output()).contains(message);
    assertThat(outcome.status()).isPositive();
  }

  private static Outcome query(Map<String, String> environment, Object... options) {
    return run(environment, List.of("sql", "--format", "csv", "SELECT 1 AS n"), options);
  }

  private static Outcome serve(Map<String, String> environment, Object... options) {
    return run(
        environment, List.of("serve", "--data", directory, "--port", 0, "--no-warm-up"), options);
  }

  private static Outcome run(
      Map<String, String> environment, List<Object> command, Object... options) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), output, output, environment);
    String[] arguments =
        Stream.concat(command.stream(), Stream.of(options))
            .map(String::valueOf)
            .toArray(String[]::new);
    return new Outcome(NarrowsCommand.run(terminal, arguments), output.toString(UTF_8));
  }
}
