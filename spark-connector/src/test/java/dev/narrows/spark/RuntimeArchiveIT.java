package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.server.NarrowsCommand;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Java that {@code make-runtime} packs, sent as a cluster without Java 25 would get it. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("thorough")
class RuntimeArchiveIT {
  @TempDir Path folder;

  @Test
  void theServerRunsOnItUnlessTheSettingNamesAnother() throws Exception {
    Path jdk = NarrowsCommand.java().getParent().getParent();
    Path archive = folder.resolve("narrows-java.tar.gz");
    Process making =
        new ProcessBuilder("../spark-versions/make-runtime", jdk.toString(), archive.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(making.getInputStream().readAllBytes(), UTF_8);
    assertThat(making.waitFor()).as(output).isZero();

    try (Submitted spark =
        Submitted.in(
            folder,
            "spark.plugins=" + NarrowsPlugin.class.getName(),
            "spark.archives=" + archive)) {
      assertThat(javaOfSum(spark)).endsWith("/narrows-java.tar.gz/bin/java");

      spark.ask("new-context", "spark.archives=" + archive.toUri() + "#renamed");
      assertThat(javaOfSum(spark)).endsWith("/renamed/bin/java");

      spark.ask("new-context", "spark.narrows.java=" + jdk);
      assertThat(javaOfSum(spark)).isEqualTo(NarrowsCommand.java().toString());
    }
  }

  private static String javaOfSum(Submitted spark) throws IOException {
    assertThat(spark.ask("sum"))
        .contains("answer: [[18000000]]", "NarrowsQuery")
        .doesNotContain("Spark runs again");
    return spark.server().info().command().orElseThrow();
  }
}
