package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.golden.GoldenFile;
import dev.narrows.spark.golden.GoldenTables;
import dev.narrows.spark.golden.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.catalyst.plans.logical.CommandResult;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the statements of Spark's golden SQL files with Narrows and without, and compares. */
class GoldenFilesIT {
  private static final double LEAST_OFFLOADED = 0.75;

  private final Tally tally = new Tally();
  private final Set<String> openResults = new HashSet<>();

  @TestFactory
  Stream<DynamicTest> showNoDifference() throws IOException {
    openResults.addAll(Files.readAllLines(Path.of("src/test/resources/golden/open-results.txt")));
    GoldenTables.create(Sessions.with(), Suites.FOLDER.resolve("test-data"));
    String pattern = System.getProperty("golden", "");
    List<GoldenFile> files = GoldenFile.in(Suites.FOLDER.resolve("sql-tests"), pattern);
    DynamicTest share =
        DynamicTest.dynamicTest(
            "most are offloaded",
            () -> {
              System.out.println(tally);
              assertThat(tally.share())
                  .isGreaterThanOrEqualTo(pattern.isEmpty() ? LEAST_OFFLOADED : Double.MIN_VALUE);
            });
    return Stream.concat(
        IntStream.range(0, files.size())
            .filter(index -> index % Integer.getInteger("golden.every", 1) == 0)
            .mapToObj(files::get)
            .map(file -> DynamicTest.dynamicTest(file.name(), () -> run(file))),
        Stream.of(share));
  }

  private void run(GoldenFile file) {
    SparkSession session = Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK, file.settings());
    session
        .udf()
        .register(
            "booleq", (UDF2<Boolean, Boolean, Boolean>) Objects::equals, DataTypes.BooleanType);
    session
        .udf()
        .register(
            "boolne",
            (UDF2<Boolean, Boolean, Boolean>) (left, right) -> !Objects.equals(left, right),
            DataTypes.BooleanType);
    List<String> differences = new ArrayList<>();
    for (String statement : file.statements()) {
      String line = file.name() + ": " + statement.replaceAll("\\s+", " ");
      compare(session, statement)
          .filter(difference -> !openResults.contains(line))
          .ifPresent(difference -> differences.add(line + "\n    " + difference));
    }
    differences.forEach(System.out::println);
    assertThat(differences.size()).as("The statements that differ").isZero();
  }

  private Optional<String> compare(SparkSession session, String statement) {
    Dataset<Row> query;
    Comparison comparison;
    try {
      // A command has now run, once. Where its query failed in Narrows, Spark has run that again.
      session.conf().set(Settings.RERUN, true);
      query = session.sql(statement);
      session.conf().set(Settings.RERUN, false);
      if (query.queryExecution().commandExecuted() instanceof CommandResult) {
        return Optional.empty();
      }
      comparison = Comparison.of(query);
    } catch (Exception | AssertionError rejectedBySpark) {
      return Optional.empty();
    }
    tally.add(comparison);
    return comparison.optimized().deterministic()
        ? comparison.difference().or(comparison::differenceAfterRerun)
        : Optional.empty();
  }
}
