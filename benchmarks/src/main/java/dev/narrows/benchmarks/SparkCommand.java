package dev.narrows.benchmarks;

import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.benchmarks.data.QueryFiles;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.tpch.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "spark",
    sortOptions = false,
    description = "Times TPC-H in Spark, in Comet and in Spark with Narrows.")
final class SparkCommand extends SparkBenchmark {
  @Option(names = "--scale", description = "The scale factor (${DEFAULT-VALUE}).")
  private BigDecimal scale = BigDecimal.TEN;

  @Option(names = "--tpcds", description = "Uses the tables of TPC-DS, which needs --query-files.")
  private boolean tpcds;

  @Option(
      names = "--functions",
      description = "Times each family of functions, on a million rows for each unit of scale.")
  private boolean functions;

  @Option(names = "--orc", description = "Uses the tables as ORC, which Spark first writes.")
  private boolean orc;

  @Option(
      names = "--query-files",
      paramLabel = "DIR",
      description = "Runs the .sql files of a folder, in Spark's dialect.")
  private Optional<Path> queryFiles = Optional.empty();

  @Option(
      names = "--partitions",
      description = "Spark's shuffle partitions (four for each thread).")
  private Optional<Integer> partitions = Optional.empty();

  @Option(names = "--queries", split = ",", paramLabel = "QUERY", description = "Only these.")
  private List<String> queryNames = List.of();

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description =
          "Any of duckdb-files, spark, comet-merge, comet-hash, spark-cached, spark-uncached,"
              + " spark-stages, cached and uncached (all). Without Spark, DuckDB's answers stand in"
              + " for its.")
  private List<Contender> chosen =
      List.of(
          Contender.DUCKDB_FILES,
          Contender.SPARK,
          Contender.COMET_MERGE_JOINS,
          Contender.COMET_HASH_JOINS,
          Contender.SPARK_CACHED,
          Contender.SPARK_UNCACHED,
          Contender.SPARK_STAGES,
          Contender.NARROWS_CACHED,
          Contender.NARROWS_UNCACHED);

  @Option(names = "--passes", description = "Passes of each contender (${DEFAULT-VALUE}).")
  private int passes = 3;

  @Option(names = "--peer-passes", description = "Fewer passes for the peers, to save time.")
  private Optional<Integer> peerPasses = Optional.empty();

  @Option(
      names = "--warm-up-scale",
      description = "Each Spark first makes an untimed pass at this scale, unless 0 (0.1).")
  private BigDecimal warmUpScale = new BigDecimal("0.1");

  @Option(names = "--memory", description = "For each contender in all (${DEFAULT-VALUE}).")
  private String memory = Suite.AMPLE_MEMORY;

  private final Map<NamedQuery, Double> planningMilliseconds = new HashMap<>();

  @Override
  boolean run(DataSets dataSets, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    requirePositive("--scale", scale);
    requirePositive("--passes", Math.min(passes, peerPasses.orElse(passes)));
    Limits limits = limits(memory);
    if (tpcds && queryFiles.isEmpty()) {
      throw new IllegalArgumentException(
          "--tpcds needs --query-files; docs/benchmarks.md says where to find them");
    }
    List<NamedQuery> queries = choose(allQueries(), queryNames);
    String name = functions ? "Functions" : tpcds ? "TPC-DS" : "TPC-H";
    String title = "%s at scale %s%s".formatted(name, scale.toPlainString(), orc ? " as ORC" : "");
    Suite suite = new Suite(title, tables(dataSets, scale, scratch, allocator), queries, List.of());
    Optional<Path> small =
        warmUpScale.signum() > 0
            ? Optional.of(tables(dataSets, warmUpScale, scratch, allocator))
            : Optional.empty();
    try (SuiteRun run = new SuiteRun(suite, passes, allocator)) {
      for (Contender contender : EnumSet.copyOf(chosen)) {
        int ownPasses = contender.isPeer() ? peerPasses.orElse(passes) : passes;
        if (!contender.isInSpark()) {
          try (Client client = alone(contender, suite.directory(), limits, scratch, allocator)) {
            run.measure(contender, client, ownPasses);
          }
          continue;
        }
        SparkSetup tuned = SparkSetup.tuned(contender, limits, scratch);
        SparkSetup setup = partitions.map(tuned::withPartitions).orElse(tuned);
        try (SparkClient spark = new SparkClient(setup, java, timeout(), allocator)) {
          if (small.isPresent()) {
            warmUp(contender, spark, small.get(), queries);
          }
          spark.useTables(suite.directory());
          run.measure(contender, spark, ownPasses);
          if (contender == Contender.SPARK_CACHED || contender == Contender.SPARK_UNCACHED) {
            measurePlanning(spark, queries);
          }
        }
      }
      System.out.printf(
          "Threads: %s. Memory: %s. Passes: %s, and %s for the peers.%n%n",
          threads, memory, passes, peerPasses.orElse(passes));
      boolean judged =
          queryNames.isEmpty()
              && queryFiles.isEmpty()
              && !orc
              && !functions
              && scale.compareTo(BigDecimal.TEN) == 0;
      System.out.println(
          new SparkReport(suite, run.measurements(), planningMilliseconds, judged).markdown());
      return run.measurements().faults().isEmpty();
    }
  }

  private List<NamedQuery> allQueries() throws IOException {
    if (queryFiles.isPresent()) {
      return Workload.queriesIn(queryFiles.get());
    }
    return functions ? QueryFiles.queries("spark-function-queries.sql") : TpchQueries.all();
  }

  private Path tables(DataSets dataSets, BigDecimal factor, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    Path parquet =
        functions
            ? dataSets.operations(factor.movePointRight(6).longValue())
            : tpcds ? dataSets.tpcds(factor) : dataSets.tpch(factor);
    if (!orc) {
      return parquet;
    }
    return dataSets.converted(
        parquet,
        "orc",
        folder -> {
          SparkSetup plain = SparkSetup.tuned(Contender.SPARK, limits(memory), scratch);
          try (SparkClient spark = new SparkClient(plain, java, timeout(), allocator)) {
            spark.useTables(parquet);
            spark.writeOrc(folder);
          }
        });
  }

  /** Over Flight, Narrows has the memory that it has beside Spark. */
  private static Client alone(
      Contender contender, Path tables, Limits all, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    Limits limits = new Limits(all.threads(), SparkSetup.engineMebibytes(all), all.queryTimeout());
    return Benchmark.start(contender, tables, limits, scratch, allocator);
  }

  private static void warmUp(
      Contender contender, SparkClient spark, Path tables, List<NamedQuery> queries)
      throws IOException {
    try (PassLog log = new PassLog(contender.title() + ", warm-up", queries.size())) {
      spark.useTables(tables);
      for (NamedQuery query : queries) {
        try {
          spark.run(query.sql(), _ -> {});
          log.add(query.name());
        } catch (IOException _) {
          // The timed passes report it.
          log.add(query.name() + "=FAILED");
        }
      }
    }
  }

  private void measurePlanning(SparkClient spark, List<NamedQuery> queries) throws IOException {
    for (int pass = 0; pass < passes; pass++) {
      for (NamedQuery query : queries) {
        planningMilliseconds.merge(query, spark.planningMilliseconds(query.sql()), Math::min);
      }
    }
  }
}
