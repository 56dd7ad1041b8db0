package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.Answers;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.oracle.RowOrder;
import dev.narrows.fixtures.report.MarkdownTable;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "pyspark",
    sortOptions = false,
    description = "Times a PySpark job with a pandas UDF, with and without Narrows.")
final class PySparkCommand extends SparkBenchmark {
  private static final String TIME = "seconds ";

  @Option(
      names = "--python",
      required = true,
      paramLabel = "FILE",
      description =
          "A Python that has pyspark 4.1, pandas and pyarrow, with spark-submit beside it.")
  private Path python;

  @Option(names = "--scale", description = "The TPC-H scale factor (${DEFAULT-VALUE}).")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(names = "--passes", description = "Passes in each application (${DEFAULT-VALUE}).")
  private int passes = 3;

  @Option(names = "--memory", description = "For each contender in all (${DEFAULT-VALUE}).")
  private String memory = Suite.AMPLE_MEMORY;

  @Override
  boolean run(DataSets dataSets, Path scratch, BufferAllocator allocator)
      throws IOException, SQLException {
    requirePositive("--scale", scale);
    requirePositive("--passes", passes);
    Limits limits = limits(memory);
    Path tables = dataSets.tpch(scale).toAbsolutePath();
    Path right = scratch.resolve("spark");
    Path answer = scratch.resolve("narrows");
    Times spark = submit(SparkSetup.tuned(Contender.SPARK, limits, scratch), tables, right);
    Times narrows =
        submit(SparkSetup.tuned(Contender.SPARK_CACHED, limits, scratch), tables, answer);

    MarkdownTable table = new MarkdownTable(List.of("Pass", "Spark", "With Narrows", "Ratio"));
    table.add(row("Best", spark.best(), narrows.best()));
    table.add(row("First", spark.first(), narrows.first()));
    System.out.printf("## The PySpark job at scale %s%n%n", scale.toPlainString());
    System.out.printf("Seconds. Memory: %s. Passes: %s.%n%n%s%n", memory, passes, table);

    Answer expected = read(right);
    Optional<String> difference =
        Answers.difference(
            expected.rows().iterator(), read(answer).rows().iterator(), RowOrder.ANY);
    System.out.println(
        difference.orElse("The " + expected.rows().size() + " rows written agreed with Spark's."));
    return difference.isEmpty();
  }

  private Times submit(SparkSetup setup, Path tables, Path output) throws IOException {
    Path commands = python.toAbsolutePath().getParent();
    List<String> command = new ArrayList<>(List.of(commands + File.separator + "spark-submit"));
    command.addAll(setup.arguments());
    command.addAll(List.of("--driver-java-options", "'" + SparkSetup.logOption() + "'"));
    command.add(SparkSetup.FOLDER.resolve("job.py").toString());
    command.addAll(List.of(tables.toString(), output.toString(), Integer.toString(passes)));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("PYSPARK_PYTHON", python.toAbsolutePath().toString());
    builder.environment().remove("JAVA_HOME");
    if (Path.of(java).isAbsolute()) {
      builder.environment().put("JAVA_HOME", Path.of(java, "../..").normalize().toString());
    }
    Process process = builder.start();

    List<Double> times = new ArrayList<>();
    StringBuilder rest = new StringBuilder();
    BufferedReader lines = process.inputReader(UTF_8);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith(TIME)) {
        times.add(Double.parseDouble(line.substring(TIME.length())) * 1000);
        System.err.printf(
            "%s, pass %s of %s: %.0f%n",
            setup.contender().title(), times.size(), passes, times.getLast());
      } else {
        rest.append(line).append('\n');
      }
    }
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("The job failed:\n" + rest);
    }
    setup.requireActive(rest.toString());
    return new Times(times);
  }

  private static Answer read(Path output) throws SQLException {
    try (Connection duckDb = DuckDb.inMemory()) {
      String files = DuckDb.literal(output.resolve("*/*.parquet"));
      return Answer.query(
          duckDb, "FROM read_parquet(%s, hive_partitioning = true)".formatted(files));
    }
  }

  private static List<String> row(String pass, double spark, double narrows) {
    return List.of(
        pass,
        String.format(Locale.ROOT, "%.1f", spark / 1000),
        String.format(Locale.ROOT, "%.1f", narrows / 1000),
        againstFloor(spark / narrows, 2));
  }
}
