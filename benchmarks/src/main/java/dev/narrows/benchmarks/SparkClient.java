package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/** A Spark application in a JVM of its own, which times its queries itself. */
final class SparkClient implements Client {
  private final SparkSetup setup;
  private final Duration timeout;
  private final BufferAllocator allocator;
  private final Process process;
  private OptionalDouble lastMilliseconds = OptionalDouble.empty();

  SparkClient(SparkSetup setup, String java, Duration timeout, BufferAllocator allocator)
      throws IOException {
    this.setup = setup;
    this.timeout = timeout;
    this.allocator = allocator;
    this.process =
        new ProcessBuilder(setup.command(java))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  void useTables(Path folder) throws IOException {
    var _ = ask("tables", folder.toAbsolutePath().toString());
  }

  /** Writes the tables that are in use. */
  void writeOrc(Path folder) throws IOException {
    var _ = ask("orc", folder.toAbsolutePath().toString());
  }

  @Override
  public void run(String sql, Consumer<VectorSchemaRoot> receiver) throws IOException {
    List<String> reply = ask("run", sql);
    lastMilliseconds = OptionalDouble.of(Long.parseLong(reply.get(0)) / 1e6);
    setup.requireActive(new String(decode(reply.get(1)), UTF_8));
    try (var rows =
        new ArrowStreamReader(new ByteArrayInputStream(decode(reply.get(2))), allocator)) {
      while (rows.loadNextBatch()) {
        receiver.accept(rows.getVectorSchemaRoot());
      }
    }
  }

  @Override
  public OptionalDouble ownMilliseconds() {
    return lastMilliseconds;
  }

  /** How long Spark takes from the text to its own physical plan. */
  double planningMilliseconds(String sql) throws IOException {
    return Long.parseLong(ask("plan", sql).getFirst()) / 1e6;
  }

  /** Waits for the end, so that the next contender has the memory. */
  @Override
  public void close() throws IOException {
    try {
      process.getOutputStream().close();
    } finally {
      process.onExit().completeOnTimeout(process, 60, TimeUnit.SECONDS).join();
      process.destroyForcibly().onExit().join();
    }
  }

  private List<String> ask(String command, String argument) throws IOException {
    Writer input = process.outputWriter(UTF_8);
    input.write(
        command + " " + Base64.getEncoder().encodeToString(argument.getBytes(UTF_8)) + "\n");
    input.flush();
    CompletableFuture<Void> overdue =
        CompletableFuture.runAsync(
            process::destroyForcibly,
            CompletableFuture.delayedExecutor(timeout.toSeconds(), TimeUnit.SECONDS));
    try {
      return reply();
    } finally {
      overdue.cancel(false);
    }
  }

  private List<String> reply() throws IOException {
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      List<String> words = Splitter.on(' ').splitToList(line);
      switch (words.getFirst()) {
        case "done" -> {
          return words.subList(1, words.size());
        }
        case "failed" -> throw new IOException(new String(decode(words.get(1)), UTF_8));
        default -> System.err.println(line);
      }
    }
    throw new IOException("Spark ended, or ran out of time");
  }

  private static byte[] decode(String text) {
    return Base64.getDecoder().decode(text);
  }
}
