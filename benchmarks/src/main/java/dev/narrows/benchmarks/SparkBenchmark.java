package dev.narrows.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.tpch.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What the commands that time Spark have in common. */
abstract class SparkBenchmark implements Callable<Integer> {
  @Option(names = "--data", paramLabel = "DIR", description = "Where the data sets are kept.")
  private Path data = Benchmark.PROJECT.resolve("benchmarks/data");

  @Option(names = "--threads", description = "The N of local[N] (${DEFAULT-VALUE}).")
  int threads = 2;

  @Option(
      names = "--spark-java",
      paramLabel = "FILE",
      description = "The java, 17 or 21, on which Spark 4.1 runs (the one on the PATH).")
  String java = "java";

  @Option(names = "--timeout", description = "Seconds until a query fails (${DEFAULT-VALUE}).")
  private int timeout = 300;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  /** Prints what it measures, and returns whether every answer was right. */
  abstract boolean run(DataSets dataSets, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException;

  @Override
  public final Integer call() throws IOException, SQLException {
    requirePositive("--threads", threads);
    requirePositive("--timeout", timeout);
    Path scratch = Files.createTempDirectory("narrows-benchmark-");
    try (var allocator = new RootAllocator()) {
      return run(new DataSets(data), scratch, allocator)
          ? CommandLine.ExitCode.OK
          : CommandLine.ExitCode.SOFTWARE;
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  final Duration timeout() {
    return Duration.ofSeconds(timeout);
  }

  final Limits limits(String memory) {
    return new Limits(threads, Benchmark.mebibytes(memory), timeout());
  }

  /** The queries of TPC-H that have these names, or all if there are none. */
  static List<NamedQuery> tpchQueries(List<String> names) {
    return choose(TpchQueries.all(), names);
  }

  static List<NamedQuery> choose(List<NamedQuery> all, List<String> names) {
    List<NamedQuery> queries = new ArrayList<>();
    for (String name : names) {
      queries.add(
          all.stream()
              .filter(query -> Workload.isCalled(query, name))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("No query is called " + name)));
    }
    return names.isEmpty() ? all : queries;
  }

  static void requirePositive(String option, Number value) {
    if (value.doubleValue() <= 0) {
      throw new IllegalArgumentException(option + " must be above zero");
    }
  }

  /** A ratio, and how it stands against the least that is aimed at. */
  static String againstFloor(double ratio, double floor) {
    return String.format(
        Locale.ROOT,
        "%.2fx (at least %sx: %s)",
        ratio,
        BigDecimal.valueOf(floor).stripTrailingZeros().toPlainString(),
        ratio >= floor ? "met" : "NOT MET");
  }
}
