package dev.narrows.spark.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A {@code narrows serve}, such as {@code spark.narrows.server} names. */
public record UsersServer(Process process, String url) implements AutoCloseable {
  /** Returns once it is ready. It may read only the folder. */
  public static UsersServer start(Path folder, List<String> javaOptions, List<String> options)
      throws IOException {
    Path java = JavaRuntimes.ofThisMachine().find(Optional.empty()).orElseThrow();
    Path jar = CarriedServer.unpack(folder);
    List<String> command = new ArrayList<>(List.of(java.toString()));
    command.addAll(CarriedServer.options(jar, "jvm.options"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", jar.toString(), "dev.narrows.cli.Main", "serve", "--no-warm-up"));
    command.add("--allow=" + folder);
    command.addAll(options);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new UsersServer(process, awaitUrl(process));
  }

  /** The JVM's option with which a server reads its version from a file in the folder. */
  public static String optionForVersion(String version, Path folder) throws IOException {
    Path resources = Files.createDirectories(folder.resolve("dev/narrows/extensions"));
    Files.writeString(resources.resolve("version.txt"), version);
    return "-Xbootclasspath/a:" + folder;
  }

  static String awaitUrl(Process server) throws IOException {
    String line = server.inputReader(UTF_8).readLine();
    assertThat(line).startsWith("Narrows is ready at ");
    return line.substring(line.indexOf("grpc"));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
