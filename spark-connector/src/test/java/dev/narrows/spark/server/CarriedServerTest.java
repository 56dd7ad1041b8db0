package dev.narrows.spark.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CarriedServerTest {
  @TempDir Path folder;

  @Test
  void unpacksOnce() throws IOException {
    Path jar = CarriedServer.unpack(folder);
    Object written = Files.getLastModifiedTime(jar);
    assertThat(CarriedServer.unpack(folder)).isEqualTo(jar);
    assertThat(Files.getLastModifiedTime(jar)).isEqualTo(written);
    assertThat(CarriedServer.options(jar, "jvm.options")).contains("-XX:+UseG1GC");
  }

  @Test
  void trustsNoFolderThatOthersCouldHaveFilled() throws IOException {
    Path own = CarriedServer.privateFolder(folder).orElseThrow();
    assertThat(CarriedServer.privateFolder(folder)).hasValue(own);

    Path moved = Files.move(own, folder.resolve("elsewhere"));
    Files.createSymbolicLink(own, moved);
    assertThat(CarriedServer.privateFolder(folder)).isEmpty();

    Files.delete(own);
    Files.move(moved, own);
    Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(CarriedServer.privateFolder(folder)).isEmpty();
  }
}
