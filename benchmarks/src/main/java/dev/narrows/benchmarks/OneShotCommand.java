package dev.narrows.benchmarks;

import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.report.MarkdownTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "one-shot",
    sortOptions = false,
    description = "Times applications of one query, from start to exit, with and without Narrows.")
final class OneShotCommand extends SparkBenchmark {
  @Option(names = "--scale", description = "The TPC-H scale factor (${DEFAULT-VALUE}).")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "QUERY",
      description = "Each is an application of its own (q1,q3,q6).")
  private List<String> queryNames = List.of("q1", "q3", "q6");

  @Option(names = "--passes", description = "Runs of each, in turns (${DEFAULT-VALUE}).")
  private int passes = 3;

  @Override
  boolean run(DataSets dataSets, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    requirePositive("--scale", scale);
    requirePositive("--passes", passes);
    List<NamedQuery> queries = tpchQueries(queryNames);
    Path tables = dataSets.tpch(scale);
    Measurements measurements = new Measurements();
    MarkdownTable table = new MarkdownTable(List.of("Query", "Spark", "With Narrows", "Ratio"));
    for (NamedQuery query : queries) {
      for (int pass = 1; pass <= passes; pass++) {
        try (KeptResult right = new KeptResult(query.sql(), allocator);
            KeptResult answer = new KeptResult(query.sql(), allocator)) {
          for (Contender contender : List.of(Contender.SPARK, Contender.SPARK_CACHED)) {
            SparkSetup setup = SparkSetup.untuned(contender, threads, scratch);
            long start = System.nanoTime();
            try (SparkClient spark = new SparkClient(setup, java, timeout(), allocator)) {
              spark.useTables(tables);
              spark.run(query.sql(), contender.isPeer() ? right : answer);
            }
            double milliseconds = (System.nanoTime() - start) / 1e6;
            measurements.addTime(contender, query, milliseconds);
            System.err.printf(
                "%s, run %s of %s: %s=%.0f%n",
                contender.title(), pass, passes, query.name(), milliseconds);
          }
          right
              .difference(answer)
              .ifPresentOrElse(
                  fault -> measurements.addFault(Contender.SPARK_CACHED, query, fault),
                  measurements::addAgreement);
        }
      }
      table.add(row(query, measurements));
    }
    System.out.printf("## One query at scale %s, start-up included%n%n", scale.toPlainString());
    System.out.printf("Seconds, the median of %s runs.%n%n%s%n", passes, table);
    System.out.printf("%s answers agreed with Spark's.%n", measurements.answersAgreed());
    measurements.faults().forEach(fault -> System.out.println("- " + fault));
    return measurements.faults().isEmpty();
  }

  private static List<String> row(NamedQuery query, Measurements measurements) {
    double spark = measurements.times(Contender.SPARK, query).median();
    double narrows = measurements.times(Contender.SPARK_CACHED, query).median();
    return List.of(
        query.name(),
        String.format(Locale.ROOT, "%.1f", spark / 1000),
        String.format(Locale.ROOT, "%.1f", narrows / 1000),
        againstFloor(spark / narrows, 1));
  }
}
