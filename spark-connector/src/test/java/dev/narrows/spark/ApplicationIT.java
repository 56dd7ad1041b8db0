package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.server.UsersServer;
import io.netty.handler.ssl.util.SelfSignedCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole applications, from spark-submit to their end. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("thorough")
class ApplicationIT {
  private static final String NARROWS = NarrowsPlugin.class.getName();
  private static final String OTHER = SampleApplication.OtherPlugin.class.getName();
  private static final String SUM = "answer: [[18000000]]";
  private static final String INACTIVE = "Narrows is not active";
  private static final String RERUN = "Spark runs again";

  @TempDir Path folder;

  @Test
  void theServerIsRestartedAndEndsWithEachContext() throws Exception {
    try (Submitted spark = Submitted.in(folder, "spark.plugins=" + NARROWS + "," + OTHER)) {
      assertOffloadsBesideOthers(spark.ask("sum"));

      ProcessHandle killed = spark.server();
      String during = spark.ask("sum-and-kill");
      String after = spark.ask("sum");
      assertThat(killed.isAlive()).isFalse();
      // The sum, less a 9 for each of the 40,000 numbers that end in 99.
      assertThat(during).contains("answer: [[17640000]]", RERUN);
      assertThat(during + after).containsOnlyOnce("is restarted");
      assertThat(after).contains(SUM, "NarrowsQuery").doesNotContain(RERUN);

      ProcessHandle ofFirstContext = spark.server();
      assertOffloadsBesideOthers(sumWith(spark, "spark.io.encryption.enabled=true"));
      assertThat(ofFirstContext.isAlive()).isFalse();
      // With encryption, as on a cluster, Spark's own writer and reader move our batches.
      assertThat(spark.ask("sort")).contains("sorted: true", "NarrowsSort").doesNotContain(RERUN);

      ProcessHandle ofSecondContext = spark.server();
      assertThat(spark.end()).doesNotContain("WARN", "ERROR");
      assertThat(spark.driver().waitFor()).isZero();
      assertThat(ofSecondContext.isAlive()).isFalse();
      assertThat(folder.resolve("local")).isEmptyDirectory();
    }
  }

  @Test
  void theServerEndsWhenSparkIsKilled() throws Exception {
    try (Submitted spark = Submitted.in(folder, "spark.plugins=" + OTHER + "," + NARROWS)) {
      assertOffloadsBesideOthers(spark.ask("sum"));
      ProcessHandle server = spark.server();
      assertThat(serversFolders()).hasSize(1);

      // Through its handle, so that no stream of the driver is closed first.
      spark.driver().toHandle().destroyForcibly();
      server.onExit().get(30, TimeUnit.SECONDS);
      assertThat(serversFolders()).isEmpty();
    }
  }

  @Test
  void withoutJava25SparkRunsAsBeforeAndWarnsOnce() throws IOException {
    try (Submitted spark =
        Submitted.in(folder, "spark.plugins=" + NARROWS, "spark.narrows.java=" + folder)) {
      assertFallsBack(spark.ask("sum") + spark.ask("sum"), "Install one");
      assertThat(spark.driver().children()).isEmpty();
    }
  }

  @Test
  @SuppressWarnings("deprecation") // The JDK has no API that makes a certificate.
  void aRunningServerIsUsedOrElseTheReasonIsGiven() throws Exception {
    SelfSignedCertificate pair = new SelfSignedCertificate("localhost");
    List<String> secured =
        List.of(
            "--port=0",
            "--token-file=" + Files.writeString(folder.resolve("token"), "s3cret"),
            "--tls-cert=" + pair.certificate(),
            "--tls-key=" + pair.privateKey());
    List<String> otherVersion = List.of(UsersServer.optionForVersion("99.0", folder));
    try (UsersServer right = UsersServer.start(folder, List.of(), secured);
        UsersServer wrong = UsersServer.start(folder, otherVersion, secured);
        Submitted spark =
            Submitted.in(
                folder,
                "spark.plugins=" + NARROWS,
                "spark.logConf=true",
                setting(right),
                "spark.narrows.server.tls.ca=" + pair.certificate(),
                "spark.narrows.server.token=s3cret")) {
      assertThat(spark.ask("sum"))
          .contains(SUM, "NarrowsQuery", "Narrows is active", "spark.narrows.server.token=")
          .doesNotContain(RERUN, "s3cret");
      assertThat(spark.driver().children()).isEmpty();

      assertFallsBack(sumWith(spark, "spark.narrows.server.token=other"), "UNAUTHENTICATED");
      assertFallsBack(sumWith(spark, setting(wrong)), "is of version 99.0");
      assertFallsBack(sumWith(spark, "spark.io.encryption.enabled=true"), "does not encrypt");
      assertThat(right.process().isAlive()).as("It outlives a context").isTrue();
      right.close();
      assertFallsBack(sumWith(spark, setting(right)), "is unreachable");
    } finally {
      pair.delete();
    }
  }

  private List<Path> serversFolders() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("local"), 2)) {
      return files.filter(file -> file.getFileName().toString().startsWith("narrows-")).toList();
    }
  }

  private static String sumWith(Submitted spark, String setting) throws IOException {
    return spark.ask("new-context", setting) + spark.ask("sum");
  }

  /** The certificate is for a name, not for an address. */
  private static String setting(UsersServer server) {
    return "spark.narrows.server=" + server.url().replace("127.0.0.1", "localhost");
  }

  private static void assertOffloadsBesideOthers(String output) {
    assertThat(output)
        .contains(SUM, "NarrowsQuery", "applied UsersExtension", "applied PluginsExtension")
        .containsOnlyOnce("Narrows is active")
        .doesNotContain(RERUN, "FileScan", "Exception");
  }

  private static void assertFallsBack(String output, String reason) {
    assertThat(output)
        .contains(SUM, "FileScan")
        .containsOnlyOnce(INACTIVE)
        .doesNotContain("NarrowsQuery", "Exception");
    assertThat(output.lines().filter(line -> line.contains(INACTIVE)))
        .allMatch(line -> line.contains("WARN") && line.contains(reason));
    assertThat(output.substring(output.lastIndexOf("== Physical Plan =="))).contains(reason);
  }
}
