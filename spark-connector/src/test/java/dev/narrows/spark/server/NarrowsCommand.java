package dev.narrows.spark.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code narrows} command, from the jar that the connector carries. */
public final class NarrowsCommand {
  private NarrowsCommand() {}

  /** This machine's Java 25. */
  public static Path java() {
    return JavaRuntimes.ofThisMachine().find(Optional.empty()).orElseThrow();
  }

  /** Its errors come with its output. The jar may be unpacked in the folder. */
  public static Process start(Path folder, List<String> javaOptions, List<String> arguments)
      throws IOException {
    Path jar = CarriedServer.unpack(folder);
    List<String> command = new ArrayList<>(List.of(java().toString()));
    command.addAll(CarriedServer.options(jar, "jvm.options"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", jar.toString(), "dev.narrows.cli.Main"));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
