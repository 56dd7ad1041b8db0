package dev.narrows.spark.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a Java that can run the server, without running any.
 *
 * @param homes the folders that may hold one, the likeliest first
 */
record JavaRuntimes(List<Path> homes) {
  private static final int REQUIRED = 25;
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d{1,4})");

  /** Where package managers put runtimes side by side. */
  private static final List<String> USUAL_FOLDERS =
      List.of(
          "/usr/lib/jvm",
          "/usr/java",
          "/opt/java",
          "/Library/Java/JavaVirtualMachines",
          "~/Library/Java/JavaVirtualMachines",
          "~/.sdkman/candidates/java",
          "~/.jdks");

  static JavaRuntimes ofThisMachine() {
    List<Path> homes = new ArrayList<>();
    Optional.ofNullable(System.getenv("JAVA_HOME")).map(Path::of).ifPresent(homes::add);
    homes.add(Path.of(System.getProperty("java.home")));
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      homes.add(Path.of(folder, "java"));
    }
    for (String folder : USUAL_FOLDERS) {
      File[] runtimes = new File(folder.replace("~", System.getProperty("user.home"))).listFiles();
      if (runtimes != null) {
        Arrays.stream(runtimes).sorted().map(File::toPath).forEach(homes::add);
      }
    }
    homes.add(Path.of("/opt/homebrew/opt/openjdk/libexec/openjdk.jdk"));
    return new JavaRuntimes(homes);
  }

  JavaRuntimes after(List<Path> preferred) {
    return new JavaRuntimes(Stream.concat(preferred.stream(), homes.stream()).toList());
  }

  /** The {@code java} command. Where the user has chosen one, no other will do. */
  Optional<Path> find(Optional<Path> chosen) {
    return chosen.map(List::of).orElse(homes).stream().flatMap(JavaRuntimes::command).findFirst();
  }

  static String remedy(Optional<Path> chosen) {
    String problem =
        chosen
            .map(path -> "spark.narrows.java is " + path + ", where there is no Java 25 or later")
            .orElse("its server needs Java 25 or later, and none was found");
    return problem
        + ". Install one, as from https://adoptium.net, and set spark.narrows.java to its folder,"
        + " or send one in spark.archives. Spark itself can stay on its own Java.";
  }

  /** Takes a runtime's folder, a macOS bundle, or the command itself or a link to it. */
  private static Stream<Path> command(Path place) {
    try {
      Path real = place.toRealPath();
      Path bundled = real.resolve("Contents/Home");
      Path home =
          Files.isRegularFile(real)
              ? real.resolve("../..").normalize()
              : Files.isDirectory(bundled) ? bundled : real;
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      return version.find() && Integer.parseInt(version.group(1)) >= REQUIRED
          ? Stream.of("bin/java", "bin/java.exe").map(home::resolve).filter(Files::isExecutable)
          : Stream.empty();
    } catch (IOException noRuntime) {
      return Stream.empty();
    }
  }
}
