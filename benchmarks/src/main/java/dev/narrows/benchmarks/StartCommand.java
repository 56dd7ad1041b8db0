package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.narrows.fixtures.report.MarkdownTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "start",
    sortOptions = false,
    description = "Times 'narrows --help' and one query on a small file, from start to exit.")
final class StartCommand implements Callable<Integer> {
  private static final int ROWS = 1000;

  /** The ids 1 to 1,000 add up to this. */
  private static final String TOTAL = "500500";

  private record Timed(String title, double limitSeconds, String expected, String... arguments) {}

  private static final List<Timed> COMMANDS =
      List.of(
          new Timed("`--help`", 0.3, "Usage: narrows", "--help"),
          new Timed("`sql` on CSV", 1.5, TOTAL, "sql", query("sales.csv")),
          new Timed("`sql` on Parquet", 1.5, TOTAL, "sql", query("sales.parquet")));

  @Option(
      names = "--launcher",
      paramLabel = "FILE",
      description = "The bin/narrows of an unpacked archive, to time in place of the clone's.")
  private Path launcher = Benchmark.PROJECT.resolve("narrows");

  @Option(names = "--passes", description = "Runs of each (${DEFAULT-VALUE}).")
  private int passes = 9;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (passes < 1) {
      throw new IllegalArgumentException("--passes must be above zero");
    }
    Path folder = Files.createTempDirectory("narrows-start-");
    try {
      writeCsv(folder.resolve("sales.csv"));
      // This run also makes the start cache.
      run(folder, "wait", "", "sql", "--output", "sales.parquet", "SELECT * FROM 'sales.csv'");
      MarkdownTable table =
          new MarkdownTable(List.of("Command", "Median", "Best", "At most", "Without the cache"));
      for (Timed command : COMMANDS) {
        Times cached = measure(command, folder, "on");
        Times uncached = measure(command, folder, "off");
        boolean isMet = cached.median() <= command.limitSeconds() * 1000;
        table.add(
            List.of(
                command.title(),
                seconds(cached.median()),
                seconds(cached.best()),
                command.limitSeconds() + (isMet ? ", met" : ", missed"),
                seconds(uncached.median())));
      }
      System.out.printf("## From start to exit%n%nSeconds, of %s runs.%n%n%s%n", passes, table);
      return CommandLine.ExitCode.OK;
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private Times measure(Timed command, Path folder, String cache)
      throws IOException, InterruptedException {
    List<Double> milliseconds = new ArrayList<>();
    for (int pass = 0; pass < passes; pass++) {
      long start = System.nanoTime();
      run(folder, cache, command.expected(), command.arguments());
      milliseconds.add((System.nanoTime() - start) / 1e6);
    }
    return new Times(milliseconds);
  }

  private void run(Path folder, String cache, String expected, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher.toAbsolutePath().toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("NARROWS_START_CACHE", cache);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0 || !output.contains(expected)) {
      throw new IOException(command + " printed " + output);
    }
  }

  private static String query(String file) {
    return "SELECT year(day), sum(id) FROM '%s' WHERE amount > 0 GROUP BY 1 ORDER BY 1"
        .formatted(file);
  }

  private static void writeCsv(Path file) throws IOException {
    List<String> lines = new ArrayList<>(List.of("id,name,amount,day"));
    for (int id = 1; id <= ROWS; id++) {
      lines.add("%s,name %s,%s.25,2024-03-%s".formatted(id, id % 7, id % 90, 10 + id % 20));
    }
    Files.write(file, lines);
  }

  private static String seconds(double milliseconds) {
    return String.format(Locale.ROOT, "%.2f", milliseconds / 1000);
  }
}
