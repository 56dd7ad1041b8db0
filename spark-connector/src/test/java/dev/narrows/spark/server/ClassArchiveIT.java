package dev.narrows.spark.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ClassArchiveIT {
  private static final Path JAVA =
      JavaRuntimes.ofThisMachine().find(Optional.empty()).orElseThrow();

  @TempDir Path folder;

  private Path jar;

  @BeforeEach
  void copyJar() throws IOException {
    jar = Files.copy(CarriedServer.unpack(folder), folder.resolve("server-copy.jar"));
  }

  @Test
  void theThirdServerLoadsItsClassesFromTheArchive() throws Exception {
    run("--help");
    assertThat(folder).as("No query has run").isDirectoryNotContaining("glob:**.classes");

    String source = "dev.narrows.executor.Engine source: ";
    assertThat(query()).contains(source + "file:");
    awaitArchive();
    assertThat(query()).contains(source + "shared objects file");
  }

  @Test
  void anArchiverThatIsEndedLeavesNothing() throws IOException {
    list("dev/narrows/executor/operator/Any\n");
    ClassArchive archive = next();
    assertThat(archive.open()).isEmpty();
    archive.close();
    assertThat(folder).isDirectoryNotContaining("glob:**.{jsa,part}");
  }

  @Test
  void anArchiveThatCannotBeMadeIsNotTriedAgain() throws Exception {
    list("dev/narrows/executor/operator/Any nonsense\n");
    assertThat(awaitArchive()).isEmptyFile();
    assertThat(next().open()).isEmpty();
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
  }

  private ClassArchive next() throws IOException {
    return new ClassArchive(JAVA, jar, Files.createTempDirectory(folder, "own-"));
  }

  private void list(String classes) throws IOException {
    ClassArchive archive = next();
    Files.writeString(Path.of(archive.open().get(0).split("=", 2)[1]), classes);
    archive.close();
  }

  private Path awaitArchive() throws Exception {
    ClassArchive archive = next();
    assertThat(archive.open()).isEmpty();
    Optional<Path> made = Optional.empty();
    while (made.isEmpty()) {
      Thread.sleep(50);
      try (Stream<Path> files = Files.list(folder)) {
        made = files.filter(file -> file.toString().endsWith(".jsa")).findFirst();
      }
    }
    archive.close();
    return made.get();
  }

  private String query() throws Exception {
    return run("sql", "SELECT count(*) FROM (VALUES 1, 2, 2) AS t(x) GROUP BY x");
  }

  /** Returns where each class came from. */
  private String run(String... arguments) throws Exception {
    ClassArchive archive = next();
    List<String> command = new ArrayList<>(List.of(JAVA.toString()));
    command.addAll(CarriedServer.options(jar, "jvm.options"));
    command.addAll(archive.open());
    command.addAll(List.of("-Xlog:class+load", "-cp", jar.toString(), "dev.narrows.cli.Main"));
    command.addAll(List.of(arguments));
    Process process = SidecarCommand.builder(command).directory(folder.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).isZero();
    archive.close();
    return output;
  }
}
