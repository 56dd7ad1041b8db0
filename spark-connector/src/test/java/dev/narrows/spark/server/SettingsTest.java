package dev.narrows.spark.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.client.ServerAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.jdk.javaapi.CollectionConverters;

class SettingsTest {
  private static final String OVERHEAD = "spark.executor.memoryOverhead";

  private final SparkConf conf = new SparkConf(false).setMaster("local[3]");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"512m, 536870912", "1.5GB, 1610612736", "' 2 GiB ', 2147483648", "0, 0"})
  void readsSizes(String text, long bytes) {
    assertThat(SidecarSettings.of(conf.set("spark.narrows.cache", text)).cacheBytes())
        .hasValue(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.narrows.memory, lots, 'spark.narrows.memory takes a size, such as 512m or 4g'",
    "spark.narrows.memory, 4, give a unit",
    "spark.narrows.cache, -1g, spark.narrows.cache takes a size",
    "spark.narrows.cache, true, spark.narrows.cache takes a size"
  })
  void namesAWrongSize(String key, String value, String message) {
    assertThatThrownBy(() -> SidecarSettings.of(conf.set(key, value)))
        .hasMessageContaining(message);
  }

  @Test
  void hasAThreadForEachOfSparksCores() {
    assertThat(SidecarSettings.of(conf).threads()).isEqualTo(3);
    assertThat(SidecarSettings.of(conf.setMaster("local[5,2]")).threads()).isEqualTo(5);
    conf.setMaster("yarn").set("spark.executor.cores", "7");
    assertThat(SidecarSettings.of(conf).threads()).isEqualTo(7);
  }

  @Test
  void addsItsMemoryToTheOverheadThatSparkWouldAskFor() {
    conf.setMaster("yarn").set("spark.executor.memory", "8g");
    SidecarSettings.of(conf).addToExecutorOverhead(conf);
    assertThat(conf.getSizeAsMb(OVERHEAD)).isEqualTo(819 + 4096 * 5 / 4 + 500);

    conf.set(OVERHEAD, "1000").set("spark.narrows.memory", "2g");
    SidecarSettings.of(conf).addToExecutorOverhead(conf);
    assertThat(conf.getSizeAsMb(OVERHEAD)).isEqualTo(1000 + 2048 * 5 / 4 + 500);
  }

  @Test
  void encryptsWhereSparkEncryptsItsOwnFiles() {
    assertThat(SidecarSettings.of(conf).encrypts()).isFalse();
    assertThat(SidecarSettings.of(conf.set("spark.io.encryption.enabled", "true")).encrypts())
        .isTrue();
  }

  @Test
  void readsATokenFileAsTheServerDoes() throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "\uFEFF# ours\r\nann: s3cret \r\n\r\n");
    conf.set("spark.narrows.server", "localhost:8815")
        .set("spark.narrows.server.tokenFile", file.toString());
    assertThat(RemoteSettings.address(conf))
        .isEqualTo(new ServerAddress("grpc://localhost:8815", "s3cret"));
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:1, token, s3cret, takes a URL such as",
    "grpc://localhost, token, s3cret, takes a URL such as",
    "grpc://ann:s3cret@localhost:1, token, other, takes no user or password",
    "grpc://example.invalid:1, token, s3cret, Others could read the token",
    "grpc://localhost:1, token, s3cret word, one word of ASCII",
    "grpc://localhost:1, tokenFile, missing, cannot be read",
    "grpc://localhost:1, tls.ca, pom.xml, begins with grpc+tls://",
    "grpc+tls://localhost:1, tls.cert, pom.xml, go together"
  })
  void namesAWrongServerButNoSecret(String url, String key, String value, String message) {
    conf.set("spark.narrows.server", url).set("spark.narrows.server." + key, value);
    assertThatThrownBy(() -> RemoteSettings.address(conf))
        .hasMessageContaining(message)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void sparkHidesTheTokenWhateverItsPattern() {
    conf.set("spark.narrows.server.token", "s3cret");
    assertThat(shown()).contains("spark.narrows.server.token").doesNotContain("s3cret");

    RemoteSettings.hideToken(conf.set("spark.redaction.regex", "(?i)passphrase"));
    assertThat(shown()).doesNotContain("s3cret");
  }

  private String shown() {
    return Utils.redact(conf, CollectionConverters.asScala(List.of(conf.getAll())).toSeq())
        .mkString();
  }
}
