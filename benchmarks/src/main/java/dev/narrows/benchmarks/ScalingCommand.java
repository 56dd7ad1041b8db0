package dev.narrows.benchmarks;

import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.report.MarkdownTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scaling",
    sortOptions = false,
    description = "Times Narrows with one thread and with more, and on a tenth of the data.")
final class ScalingCommand implements Callable<Integer> {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final Contender NARROWS = Contender.NARROWS_CACHED;

  @Option(names = "--data", paramLabel = "DIR", description = "Where the data sets are kept.")
  private Path data = Benchmark.PROJECT.resolve("benchmarks/data");

  @Mixin private Workload workload = new Workload();

  @Option(names = "--passes", description = "Passes over each suite (${DEFAULT-VALUE}).")
  private int passes = 4;

  @Option(names = "--threads", description = "The threads to compare with one (${DEFAULT-VALUE}).")
  private int threads = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  /** The milliseconds of one query, or of a whole suite. */
  private record Line(
      double oneThread, double allThreads, double tenth, double work, double serial) {
    Line plus(Line other) {
      return new Line(
          oneThread + other.oneThread,
          allThreads + other.allThreads,
          tenth + other.tenth,
          work + other.work,
          serial + other.serial);
    }

    List<String> cells(String name) {
      return List.of(
          name,
          String.format(Locale.ROOT, "%.0f", oneThread),
          String.format(Locale.ROOT, "%.0f", allThreads),
          String.format(Locale.ROOT, "%.2fx", oneThread / allThreads),
          String.format(Locale.ROOT, "%.1fx", allThreads / tenth),
          String.format(Locale.ROOT, "%.1f%%", 100 * serial / work));
    }
  }

  @Override
  public Integer call() throws IOException, SQLException {
    if (passes < 1 || threads < 2) {
      throw new IllegalArgumentException("--passes must be above zero, and --threads above one");
    }
    List<Suite> suites = workload.suites(new DataSets(data));
    workload.shrinkTenfold();
    List<Suite> tenths = workload.suites(new DataSets(data));
    try (var allocator = new RootAllocator()) {
      for (int index = 0; index < suites.size(); index++) {
        System.out.printf(
            "## %s%n%nMilliseconds of the best of %s passes, with the cache on.%n%n%s%n",
            suites.get(index).title(),
            passes,
            measure(suites.get(index), tenths.get(index), allocator));
      }
    }
    return CommandLine.ExitCode.OK;
  }

  private MarkdownTable measure(Suite suite, Suite tenth, BufferAllocator allocator)
      throws IOException, SQLException {
    Measurements small = measureAlone(tenth, threads, allocator);
    Measurements serial = measureAlone(suite, 1, allocator);
    MarkdownTable table =
        new MarkdownTable(
            List.of(
                "Query",
                "1 thread",
                threads + " threads",
                "Gain",
                "Ten times the data",
                "Serial share"));
    Line total = new Line(0, 0, 0, 0, 0);
    try (Client client = start(suite, threads, allocator)) {
      Measurements parallel = measure(suite, client, allocator);
      for (NamedQuery query : suite.queries()) {
        String analysis = analyze(query, client);
        Line line =
            new Line(
                serial.times(NARROWS, query).best(),
                parallel.times(NARROWS, query).best(),
                small.times(NARROWS, query).best(),
                milliseconds("Worker time", analysis),
                milliseconds("Serial time", analysis));
        table.add(line.cells(query.name()));
        total = total.plus(line);
      }
    }
    table.add(total.cells("Total"));
    return table;
  }

  private Measurements measureAlone(Suite suite, int threadCount, BufferAllocator allocator)
      throws IOException, SQLException {
    try (Client client = start(suite, threadCount, allocator)) {
      return measure(suite, client, allocator);
    }
  }

  private Measurements measure(Suite suite, Client client, BufferAllocator allocator)
      throws IOException {
    try (SuiteRun run = new SuiteRun(suite, passes, allocator)) {
      run.measure(NARROWS, client);
      if (!run.measurements().faults().isEmpty()) {
        throw new IOException(run.measurements().faults().getFirst());
      }
      return run.measurements();
    }
  }

  private static Client start(Suite suite, int threadCount, BufferAllocator allocator)
      throws IOException {
    Limits limits = new Limits(threadCount, Benchmark.mebibytes(suite.usualMemory()), TIMEOUT);
    ServerProcess server =
        ServerProcess.start(
            Benchmark.PROJECT.resolve("narrows"), suite.directory(), limits, List.of());
    return new NarrowsClient(server, limits, allocator);
  }

  private static String analyze(NamedQuery query, Client client) throws IOException, SQLException {
    StringBuilder text = new StringBuilder();
    client.run("EXPLAIN ANALYZE " + query.sql(), batch -> text.append(batch.contentToTSVString()));
    return text.toString();
  }

  private static double milliseconds(String total, String analysis) throws IOException {
    Matcher time = Pattern.compile(total + ": ([\\d.]+) (m?s)").matcher(analysis);
    if (!time.find()) {
      throw new IOException("EXPLAIN ANALYZE gave no " + total);
    }
    return Double.parseDouble(time.group(1)) * (time.group(2).equals("s") ? 1000 : 1);
  }
}
