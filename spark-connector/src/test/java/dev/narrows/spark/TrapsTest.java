package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.narrows.spark.differential.Comparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Queries of kinds that accelerators have got wrong, with the answers of Spark 4.1. */
class TrapsTest {
  private static final int LEAST_OFFLOADED = 45;

  record Trap(
      String name,
      String kind,
      Map<String, String> conf,
      List<String> setup,
      String query,
      List<List<String>> rows,
      String error) {}

  private final Map<String, List<String>> leftToSpark = new TreeMap<>();

  @TestFactory
  Stream<DynamicTest> giveSparksAnswers() throws IOException {
    List<Trap> traps =
        new ObjectMapper()
            .readerFor(Trap.class)
            .<Trap>readValues(Path.of("src/test/resources/traps.jsonl").toFile())
            .readAll();
    DynamicTest share =
        DynamicTest.dynamicTest(
            "most are offloaded",
            () -> {
              System.out.println("Left to Spark: " + leftToSpark);
              assertThat(leftToSpark).hasSizeLessThanOrEqualTo(traps.size() - LEAST_OFFLOADED);
            });
    return Stream.concat(
        traps.stream().map(trap -> DynamicTest.dynamicTest(trap.name(), () -> check(trap))),
        Stream.of(share));
  }

  private void check(Trap trap) {
    SparkSession session =
        Sessions.with(Sessions.QUICK, trap.conf(), Map.of(Settings.RERUN, "true"));
    trap.setup().forEach(session::sql);
    if (trap.error() == null) {
      assertThat(asStrings(session.sql(trap.query()))).isEqualTo(trap.rows());
    } else {
      assertThatThrownBy(() -> session.sql(trap.query()).collectAsList())
          .isInstanceOfSatisfying(
              SparkThrowable.class,
              failure -> assertThat(failure.getCondition()).startsWith(trap.error()));
    }
    session.conf().set(Settings.RERUN, false);
    Comparison comparison = Comparison.of(session.sql(trap.query()));
    assertThat(comparison.difference()).isEmpty();
    if (!comparison.isOffloadedWhole() || comparison.needsRerun()) {
      leftToSpark.put(
          trap.name(),
          comparison.needsRerun() ? List.of(comparison.ours().toString()) : comparison.reasons());
    }
  }

  private static List<List<String>> asStrings(Dataset<Row> query) {
    String[] names =
        IntStream.range(0, query.columns().length)
            .mapToObj(index -> "c" + index)
            .toArray(String[]::new);
    return query
        .toDF(names)
        .selectExpr(Stream.of(names).map(name -> "string(" + name + ")").toArray(String[]::new))
        .collectAsList()
        .stream()
        .map(row -> IntStream.range(0, names.length).mapToObj(row::getString).toList())
        .toList();
  }
}
