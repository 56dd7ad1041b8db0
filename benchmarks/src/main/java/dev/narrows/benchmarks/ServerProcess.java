package dev.narrows.benchmarks;

import com.google.common.io.MoreFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** A fresh {@code narrows serve}, started as a user would start it. */
final class ServerProcess implements AutoCloseable {
  private static final String READY = "Narrows is ready at ";

  private final Process process;
  private final URI address;

  private ServerProcess(Process process, URI address) {
    this.process = process;
    this.address = address;
  }

  /** Returns once the server says that it is ready. */
  static ServerProcess start(Path launcher, Path data, Limits limits, List<String> options)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher.toString(), "serve"));
    command.addAll(List.of("--data", data.toString()));
    command.addAll(List.of("--port", "0"));
    command.addAll(List.of("--threads", Integer.toString(limits.threads())));
    command.addAll(List.of("--memory", limits.memoryMebibytes() + "m"));
    // The log is still written, as a user's would be.
    command.addAll(List.of("--query-log", "/dev/null"));
    command.addAll(options);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));

    BufferedReader output = process.inputReader();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(READY)) {
        // A server whose output nobody reads would block once the pipe is full.
        Thread.ofPlatform().daemon().start(() -> forward(output));
        return new ServerProcess(process, URI.create(line.substring(READY.length())));
      }
      System.err.println(line);
    }
    throw new IOException("The server ended before it was ready: " + String.join(" ", command));
  }

  private static void forward(BufferedReader output) {
    output.lines().forEach(System.err::println);
  }

  URI address() {
    return address;
  }

  /** Only Linux tells. */
  OptionalLong peakResidentBytes() {
    try {
      return OptionalLong.of(status("VmHWM") << 10);
    } catch (IOException _) {
      return OptionalLong.empty();
    }
  }

  record Usage(long residentBytes, long liveHeapBytes, long threads, int openFiles) {}

  /** Counting the live heap collects its garbage. */
  Usage usage() throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Process histogram =
        new ProcessBuilder(jcmd.toString(), Long.toString(process.pid()), "GC.class_histogram")
            .start();
    String total = histogram.inputReader().lines().toList().getLast();
    return new Usage(
        status("VmRSS") << 10,
        Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)),
        status("Threads"),
        MoreFiles.listFiles(facts("fd")).size());
  }

  private long status(String name) throws IOException {
    return Files.readAllLines(facts("status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private Path facts(String name) {
    return Path.of("/proc", Long.toString(process.pid()), name);
  }

  /** Waits for the end, so that the next contender has the memory. */
  @Override
  public void close() {
    // Unlike Process.destroy, the handle leaves the output open for the thread that reads it.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
