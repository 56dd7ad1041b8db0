package dev.narrows.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.tls.SelfSigned;
import dev.narrows.fixtures.tpch.TpchGenerator;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Credentials;
import dev.narrows.server.access.Tls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A little TPC-H behind servers with and without TLS and a login. */
@Timeout(900)
abstract class Servers {
  @TempDir static Path data;
  @TempDir static Path secrets;

  /** A server, and the variables with which a client gets in. */
  record Access(NarrowsServer server, Map<String, String> environment) {
    String address() {
      return "localhost:" + server.location().getUri().getPort();
    }
  }

  static Access open;
  static Access guarded;
  static List<Access> all;

  @BeforeAll
  static void start() throws IOException {
    TpchGenerator.generate(0.001, data);
    SelfSigned identity = SelfSigned.create("server", secrets);
    Tls tls = new Tls(identity.certificate(), identity.key(), Optional.empty());
    Map<String, String> trust = Map.of("NARROWS_TLS_CA", identity.certificate().toString());
    Map<String, String> login = Map.of("NARROWS_USER", "ann", "NARROWS_PASSWORD", "s3cret");
    ServerSettings plain = ServerSettings.onLoopback(0);
    ServerSettings closed = plain.withCredentials(new Credentials().addPassword("ann", "s3cret"));
    open = serve(plain, Map.of());
    guarded =
        serve(
            closed.withTls(tls),
            ImmutableMap.<String, String>builder().putAll(trust).putAll(login).buildOrThrow());
    all = List.of(open, serve(plain.withTls(tls), trust), serve(closed, login), guarded);
  }

  @AfterAll
  static void stop() {
    all.forEach(access -> access.server().close());
  }

  static Map<String, String> wrongPassword() {
    Map<String, String> environment = new HashMap<>(guarded.environment());
    environment.put("NARROWS_PASSWORD", "guess");
    return environment;
  }

  interface Program {
    void run(PrintStream out) throws Exception;
  }

  static List<String> outputOf(Program program) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    program.run(new PrintStream(bytes, true, UTF_8));
    return bytes.toString(UTF_8).lines().toList();
  }

  private static Access serve(ServerSettings settings, Map<String, String> environment)
      throws IOException {
    return new Access(
        NarrowsServer.start(DataSources.of(data), EngineSettings.forMemory(128 << 20), settings),
        environment);
  }
}
