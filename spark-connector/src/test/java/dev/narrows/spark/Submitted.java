package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@link SampleApplication} under spark-submit, with the connector only through {@code --jars}. */
record Submitted(Process driver) implements AutoCloseable {
  /** It works in the folder, and its {@code spark.local.dir} is {@code local} there. */
  static Submitted in(Path folder, String... settings) throws IOException {
    List<String> all = new ArrayList<>(List.of(settings));
    all.add("spark.driver.host=127.0.0.1");
    all.add("spark.ui.enabled=false");
    all.add("spark.local.dir=" + folder.resolve("local"));
    all.add("spark.sql.extensions=" + SampleApplication.UsersExtension.class.getName());

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties");
    command.addAll(List.of("-cp", classPathWithoutConnector()));
    command.add("org.apache.spark.deploy.SparkSubmit");
    command.addAll(List.of("--master", "local[2]", "--jars", ShadedJar.path().toString()));
    all.forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.addAll(List.of("--class", SampleApplication.class.getName(), "spark-internal"));
    return new Submitted(
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start());
  }

  /** Returns what the application printed and logged until it had obeyed. */
  String ask(String... words) throws IOException {
    Writer input = driver.outputWriter(UTF_8);
    input.write(String.join(" ", words) + "\n");
    input.flush();
    return driver
        .inputReader(UTF_8)
        .lines()
        .takeWhile(line -> !line.equals(SampleApplication.DONE))
        .collect(joining("\n"));
  }

  /** Lets the application end, and returns the rest of its output. */
  String end() throws IOException {
    driver.getOutputStream().close();
    return driver.inputReader(UTF_8).lines().collect(joining("\n"));
  }

  ProcessHandle server() {
    return SampleApplication.serverOf(driver.toHandle());
  }

  @Override
  public void close() {
    driver.destroyForcibly().onExit().join();
  }

  private static String classPathWithoutConnector() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !Path.of(entry).equals(ShadedJar.path()))
        .collect(joining(File.pathSeparator));
  }
}
