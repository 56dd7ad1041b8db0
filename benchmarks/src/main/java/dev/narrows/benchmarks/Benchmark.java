package dev.narrows.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.narrows.benchmarks.data.DataSets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    subcommands = {
      ScalingCommand.class,
      FlightCommand.class,
      LoadCommand.class,
      SoakCommand.class,
      StartCommand.class,
      SparkCommand.class,
      OneShotCommand.class,
      PySparkCommand.class
    },
    description = {
      "Times Narrows and DuckDB on the same files, and checks that their answers agree.",
      "Prints Markdown, and exits with 1 if a query failed or was wrong. See docs/benchmarks.md."
    })
public final class Benchmark implements Callable<Integer> {
  static final Path PROJECT = Path.of(System.getProperty("narrows.project", "."));

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the data sets are kept, and made if missing (benchmarks/data).")
  private Path data = PROJECT.resolve("benchmarks/data");

  @Mixin private Workload workload = new Workload();

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Any of duckdb-files, duckdb-tables, cached, uncached, and server.")
  private List<Contender> chosen = List.of();

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "A running server on the suite's files, to time in place of fresh ones.")
  private @Nullable URI server;

  @Option(names = "--passes", description = "Passes over each suite (${DEFAULT-VALUE}).")
  private int passes = 4;

  @Option(names = "--threads", description = "Threads for each contender (${DEFAULT-VALUE}).")
  private int threads = 2;

  @Option(names = "--memory", description = "Memory for each, in m or g (12g; 512m for spill).")
  private @Nullable String memory;

  @Option(names = "--timeout", description = "Seconds until a query fails (${DEFAULT-VALUE}).")
  private int timeout = 300;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draws the suites' ratios there, in SVG.")
  private @Nullable Path chartFile;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    int status =
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (exception, command, _) -> {
                  command.getErr().println("The benchmark could not run: " + exception);
                  return CommandLine.ExitCode.USAGE;
                })
            .execute(arguments);
    System.exit(status);
  }

  @Override
  public Integer call() throws IOException, SQLException {
    if (passes < 1 || threads < 1 || timeout < 1) {
      throw new IllegalArgumentException("--passes, --threads and --timeout must be above zero");
    }
    if (memory != null) { // A mistake is reported before any data is made.
      var _ = mebibytes(memory);
    }
    if (server == null && chosen.contains(Contender.NARROWS_SERVER)) {
      throw new IllegalArgumentException("The contender 'server' needs --server URL");
    }
    if (chosen.stream().anyMatch(Contender::isInSpark)) {
      throw new IllegalArgumentException("Spark and Comet are timed by 'benchmarks/run spark'");
    }
    List<Suite> suites = workload.suites(new DataSets(data));
    if (server != null && suites.size() > 1) {
      throw new IllegalArgumentException("A server has one suite's files: choose it with --suite");
    }

    boolean sound = true;
    Chart chart = new Chart();
    for (Suite suite : suites) {
      String size = requireNonNullElse(memory, suite.usualMemory());
      var limits = new Limits(threads, mebibytes(size), Duration.ofSeconds(timeout));
      System.out.printf("Threads: %s. Memory: %s. Passes: %s.%n%n", threads, size, passes);
      Measurements measurements = measure(suite, contenders(suite), limits);
      Report report = new Report(suite, measurements);
      System.out.println(report.markdown());
      chart.add(suite.title(), report.bars());
      sound &= measurements.faults().isEmpty();
    }
    if (chartFile != null) {
      Files.writeString(chartFile, chart.svg());
    }
    return sound ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  private Measurements measure(Suite suite, Set<Contender> contenders, Limits limits)
      throws IOException, SQLException {
    Path scratch = Files.createTempDirectory("narrows-benchmark-");
    try (var allocator = new RootAllocator();
        var run = new SuiteRun(suite, passes, allocator)) {
      for (Contender contender : contenders) {
        try (Client client = connect(contender, suite.directory(), limits, scratch, allocator)) {
          run.measure(contender, client);
        }
      }
      return run.measurements();
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private Client connect(
      Contender contender, Path tables, Limits limits, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    return contender == Contender.NARROWS_SERVER
        ? new NarrowsClient(requireNonNull(server), limits, allocator)
        : start(contender, tables, limits, scratch, allocator);
  }

  static Client start(
      Contender contender, Path tables, Limits limits, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    return switch (contender) {
      case DUCKDB_FILES -> new DuckDbClient(limits, scratch, allocator).onFiles(tables);
      case DUCKDB_TABLES -> new DuckDbClient(limits, scratch, allocator).onLoadedTables(tables);
      case NARROWS_CACHED, NARROWS_UNCACHED -> {
        List<String> options =
            contender == Contender.NARROWS_CACHED ? List.of() : List.of("--cache", "0");
        ServerProcess process =
            ServerProcess.start(PROJECT.resolve("narrows"), tables, limits, options);
        yield new NarrowsClient(process, limits, allocator);
      }
      default -> throw new IllegalArgumentException("This command does not start " + contender);
    };
  }

  private Set<Contender> contenders(Suite suite) {
    Set<Contender> contenders = EnumSet.copyOf(chosen.isEmpty() ? suite.usualContenders() : chosen);
    if (server != null) {
      contenders.removeIf(contender -> chosen.isEmpty() && !contender.isPeer());
      contenders.add(Contender.NARROWS_SERVER);
    }
    return contenders;
  }

  static long mebibytes(String memory) {
    Matcher size = Pattern.compile("(\\d{1,9})([mg])b?").matcher(memory.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException("--memory is a size such as 512m or 12g, not " + memory);
    }
    return Long.parseLong(size.group(1)) * (size.group(2).equals("g") ? 1024 : 1);
  }
}
