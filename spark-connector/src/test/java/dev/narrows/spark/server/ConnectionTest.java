package dev.narrows.spark.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.client.ServerAddress;
import dev.narrows.spark.client.ServerClient;
import io.netty.handler.ssl.util.SelfSignedCertificate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real server processes, without a Spark around them. */
@Timeout(120)
class ConnectionTest {
  private static final Path JAVA =
      JavaRuntimes.ofThisMachine().find(Optional.empty()).orElseThrow();

  private final SparkConf conf =
      new SparkConf(false).setMaster("local[1]").set("spark.narrows.memory", "123m");
  private final List<Runnable> cleanUp = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void stopServers() {
    cleanUp.forEach(Runnable::run);
  }

  @Test
  void theSidecarNeedsItsTokenIsRestartedAndEndsWithTheConnection() {
    Connection connection = toSidecar();
    ServerAddress first = connection.client().address();
    assertThat(first.url()).startsWith("grpc://127.0.0.1:");
    assertThat(sidecar().orElseThrow().info().commandLine().orElseThrow())
        .doesNotContain(first.token());
    for (String token : new String[] {null, "wrong"}) {
      assertThatThrownBy(() -> ServerClient.connect(new ServerAddress(first.url(), token)))
          .hasMessageContaining("UNAUTHENTICATED");
    }

    ProcessHandle killed = sidecar().orElseThrow();
    killed.destroyForcibly();
    killed.onExit().join();
    assertThat(connection.refusal()).isEmpty();
    connection.client().checkVersion();
    assertThat(connection.client().address().token()).isNotEqualTo(first.token());

    connection.close();
    assertThat(sidecar()).isEmpty();
  }

  @Test
  void theSidecarOutlastsCtrlCButNotItsInput() throws Exception {
    Path own = Files.createDirectory(folder.resolve("own"));
    Process server =
        SidecarCommand.of(
                JAVA,
                CarriedServer.unpack(folder),
                own,
                SidecarSettings.of(conf),
                List.of(),
                /* filesPort= */ 0)
            .start();
    cleanUp.add(server::destroyForcibly);
    server.getOutputStream().write("s3cret\n".getBytes(UTF_8));
    server.getOutputStream().flush();
    String url = UsersServer.awaitUrl(server);

    assertThat(new ProcessBuilder("sh", "-c", "kill -INT " + server.pid()).start().waitFor())
        .isZero();
    ServerClient.connect(new ServerAddress(url, "s3cret")).close();

    server.getOutputStream().close();
    assertThat(server.waitFor(30, TimeUnit.SECONDS)).isTrue();
    assertThat(server.exitValue()).isZero();
    assertThat(own).doesNotExist();
  }

  @Test
  void aSidecarThatCannotStartSaysWhy() {
    conf.set("spark.narrows.javaOptions", "-XX:+NoSuchFlag");
    Connection connection = toSidecar();
    assertThat(connection.refusal()).get().asString().contains("did not start", "NoSuchFlag");
    assertThatThrownBy(connection::client).hasMessageContaining("did not start");
  }

  @Test
  void aServerOfAnotherVersionIsRefused() throws IOException {
    conf.set("spark.narrows.javaOptions", UsersServer.optionForVersion("99.0", folder));
    assertThat(toSidecar().refusal()).get().asString().contains("is of version 99.0");
    assertThat(sidecar()).isEmpty();
  }

  @Test
  @SuppressWarnings("deprecation") // The JDK has no API that makes a certificate.
  void aServerWithTlsIsUsedOnceItCanBeReached() throws Exception {
    SelfSignedCertificate pair = new SelfSignedCertificate("localhost");
    cleanUp.add(pair::delete);
    Path token = Files.writeString(folder.resolve("token"), "s3cret");
    int port = freePort();
    conf.set("spark.narrows.server", "grpc+tls://localhost:" + port)
        .set("spark.narrows.server.tokenFile", token.toString());
    ServerAddress untrusting = RemoteSettings.address(conf);
    conf.set("spark.narrows.server.tls.ca", pair.certificate().getPath());
    Connection connection = open(new RemoteServer(RemoteSettings.address(conf)));
    assertThat(connection.refusal()).get().asString().contains("is unreachable");

    serve(
        "--port=" + port,
        "--token-file=" + token,
        "--tls-cert=" + pair.certificate(),
        "--tls-key=" + pair.privateKey());
    assertThat(open(new RemoteServer(untrusting)).refusal()).isPresent();
    while (connection.refusal().isPresent()) {
      Thread.sleep(50);
    }
    connection.client().checkVersion();
  }

  @Test
  void aServerThatKeepsEndingIsGivenARest() throws IOException {
    ShortLived server = new ShortLived(new ServerAddress(serve("--port=0"), null));
    Connection connection = open(server);
    for (int query = 0; query < 20; query++) {
      connection.refusal();
    }
    assertThat(connection.refusal()).get().asString().contains("keeps ending");
    assertThat(server.starts).isEqualTo(6);
  }

  private Connection toSidecar() {
    return open(new Sidecar(JAVA, SidecarSettings.of(conf), conf));
  }

  private Connection open(Server server) {
    Connection connection = Connection.start(server);
    cleanUp.add(connection::close);
    return connection;
  }

  /** Told apart by its memory from the one that other tests share. */
  private static Optional<ProcessHandle> sidecar() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("memory=" + (123 << 20)))
        .findFirst();
  }

  private String serve(String... options) throws IOException {
    UsersServer server = UsersServer.start(folder, List.of(), List.of(options));
    cleanUp.add(server::close);
    return server.url();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Is found dead whenever it is looked at. */
  private static final class ShortLived implements Server {
    private final ServerAddress address;
    private int starts;

    ShortLived(ServerAddress address) {
      this.address = address;
    }

    @Override
    public ServerAddress start() {
      starts++;
      return address;
    }

    @Override
    public boolean isAlive() {
      return false;
    }

    @Override
    public boolean isOurs() {
      return true;
    }

    @Override
    public void stop() {}
  }
}
