package dev.narrows.spark.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaRuntimesTest {
  @TempDir Path folder;

  @Test
  void takesTheFirstThatIsNewEnough() throws IOException {
    List<Path> homes =
        List.of(
            folder.resolve("missing"),
            folder,
            runtime("1.8.0_402"),
            runtime("21.0.2"),
            runtime("26"),
            runtime("25.0.1"));
    assertThat(new JavaRuntimes(homes).find(Optional.empty())).hasValue(java("26"));
    assertThat(new JavaRuntimes(homes.subList(0, 4)).find(Optional.empty())).isEmpty();
  }

  @Test
  void theSettingTakesAFolderACommandOrALink() throws IOException {
    Path home = runtime("25");
    Path link = Files.createSymbolicLink(folder.resolve("java"), java("25"));
    for (Path chosen : List.of(home, java("25"), link)) {
      assertThat(new JavaRuntimes(List.of()).find(Optional.of(chosen))).hasValue(java("25"));
    }
  }

  @Test
  void noOtherReplacesTheOneThatWasChosen() throws IOException {
    assertThat(new JavaRuntimes(List.of(runtime("25"))).find(Optional.of(runtime("17")))).isEmpty();
  }

  private Path runtime(String version) throws IOException {
    Path home = folder.resolve(version);
    Files.createDirectories(home.resolve("bin"));
    assertThat(Files.createFile(java(version)).toFile().setExecutable(true)).isTrue();
    Files.writeString(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    return home;
  }

  private Path java(String version) throws IOException {
    return folder.toRealPath().resolve(version).resolve("bin/java");
  }
}
