package dev.narrows.spark.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;

/** The command line and the environment of the sidecar. */
final class SidecarCommand {
  /** What these hold is meant for Spark's JVM: its heap, its collector, its agents. */
  private static final List<String> FOREIGN_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

  private SidecarCommand() {}

  static ProcessBuilder of(
      Path java,
      Path jar,
      Path folder,
      SidecarSettings settings,
      List<String> archiveOptions,
      int filesPort)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(java.toString());
    command.addAll(CarriedServer.options(jar, "jvm.options"));
    if (System.getProperty("os.name").equals("Linux")) {
      command.addAll(CarriedServer.options(jar, "jvm-linux.options"));
    }
    command.addAll(heapOptions(settings.memoryBytes() >> 20));
    command.add("-Djava.io.tmpdir=" + folder);
    // ORC's library gives timestamps in the zone of its process.
    command.add("-Duser.timezone=" + TimeZone.getDefault().getID());
    command.add("-Djava.util.logging.SimpleFormatter.format=%4$s %5$s%6$s%n");
    command.add("-XX:ErrorFile=" + folder.resolveSibling("narrows-crash-%p.log"));
    command.addAll(archiveOptions);
    command.addAll(settings.javaOptions());
    command.addAll(List.of("-cp", jar.toString(), "dev.narrows.cli.Sidecar"));
    command.add("folder=" + folder);
    command.add("local=" + String.join(File.pathSeparator, settings.localFolders()));
    command.add("threads=" + settings.threads());
    command.add("memory=" + settings.memoryBytes());
    settings.cacheBytes().ifPresent(bytes -> command.add("cache=" + bytes));
    command.add("encrypt=" + settings.encrypts());
    command.add("files=" + filesPort);
    return builder(command);
  }

  /** For any JVM that runs the server's jar. */
  static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(FOREIGN_VARIABLES);
    // Under the C locale the JVM would garble file names that are not ASCII.
    if ("ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))) {
      builder.environment().put("LC_ALL", "C.UTF-8");
    }
    return builder;
  }

  /** The same sums as the launcher's, which explains them. */
  static List<String> heapOptions(long memoryMegabytes) {
    long heap = memoryMegabytes * 23 / 20 + 150;
    return List.of(
        "-Xmx" + heap + "m",
        "-XX:MaxNewSize=" + (heap < 6144 ? heap / 6 : 1024) + "m",
        "-XX:G1HeapRegionSize=" + (heap < 1024 ? 4 : heap < 4096 ? 8 : 32) + "m",
        "-Xms" + heap + "m");
  }
}
