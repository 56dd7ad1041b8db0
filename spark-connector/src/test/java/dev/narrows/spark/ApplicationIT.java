package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole applications, which have the connector only through {@code --jars}. */
@Timeout(300)
class ApplicationIT {
  private static final String NARROWS = NarrowsPlugin.class.getName();
  private static final String OTHER = SampleApplication.OtherPlugin.class.getName();
  private static final String ANSWER = "answer: [[4500000]]";
  private static final String INACTIVE = "Narrows is not active";

  @TempDir Path folder;

  private Process spark;

  @AfterEach
  void stopSpark() {
    spark.destroyForcibly().onExit().join();
  }

  @Test
  void worksBeforeAnotherPluginAndEndsWithSpark() throws Exception {
    String output = submit("spark.plugins=" + NARROWS + "," + OTHER);
    assertWorksWithOthers(output);
    ProcessHandle server = spark.children().findFirst().orElseThrow();

    spark.getOutputStream().close();
    assertThat(spark.inputReader(UTF_8).lines()).noneMatch(line -> line.contains("WARN"));
    assertThat(spark.waitFor()).isZero();
    assertThat(server.isAlive()).isFalse();
    assertThat(folder.resolve("local")).isEmptyDirectory();
  }

  @Test
  void worksAfterAnotherPluginAndEndsWhenSparkIsKilled() throws Exception {
    assertWorksWithOthers(submit("spark.plugins=" + OTHER + "," + NARROWS));
    ProcessHandle server = spark.children().findFirst().orElseThrow();

    spark.toHandle().destroyForcibly();
    server.onExit().get(30, TimeUnit.SECONDS);
    assertThat(folder.resolve("local"))
        .isDirectoryNotContaining("glob:**/narrows-*");
  }

  @Test
  void withoutJava25SparkRunsAsBeforeAndWarnsOnce() throws IOException {
    assertThat(submit("spark.plugins=" + NARROWS, "spark.narrows.java=" + folder))
        .contains(ANSWER, "FileScan", "Install one")
        .containsOnlyOnce(INACTIVE)
        .doesNotContain("NarrowsQuery", "Exception");
    assertThat(spark.children()).isEmpty();
  }

  @Test
  void anUnreachableServerLeavesTheQueryToSpark() throws IOException {
    // Ours, and silent.
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String output =
          submit(
              "spark.plugins=" + NARROWS,
              "spark.logConf=true",
              "spark.narrows.server=grpc://127.0.0.1:" + socket.getLocalPort(),
              "spark.narrows.server.token=s3cret");
      assertThat(output)
          .contains(ANSWER, "FileScan", "is unreachable", "spark.narrows.server.token=")
          .containsOnlyOnce(INACTIVE)
          .doesNotContain("NarrowsQuery", "s3cret");
    }
  }

  private static void assertWorksWithOthers(String output) {
    assertThat(output)
        .contains(ANSWER, "NarrowsQuery", "applied UsersExtension", "applied PluginsExtension")
        .containsOnlyOnce("Narrows is active")
        .doesNotContain("FileScan", "Exception");
  }

  /** Returns what the application printed and logged until its query had run. */
  private String submit(String... settings) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties");
    command.addAll(List.of("-cp", classPathWithoutConnector(), "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(List.of("--master", "local[2]", "--jars", ShadedJar.path().toString()));
    List<String> all = new ArrayList<>(List.of(settings));
    all.add("spark.driver.host=127.0.0.1");
    all.add("spark.ui.enabled=false");
    all.add("spark.local.dir=" + folder.resolve("local"));
    all.add("spark.sql.extensions=" + SampleApplication.UsersExtension.class.getName());
    all.forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.addAll(List.of("--class", SampleApplication.class.getName(), "spark-internal", "table"));
    spark = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();

    StringBuilder output = new StringBuilder();
    BufferedReader lines = spark.inputReader(UTF_8);
    for (String line = lines.readLine(); line != null && !line.equals("waiting"); line = lines.readLine()) {
      output.append(line).append('\n');
    }
    return output.toString();
  }

  private static String classPathWithoutConnector() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !Path.of(entry).equals(ShadedJar.path()))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
