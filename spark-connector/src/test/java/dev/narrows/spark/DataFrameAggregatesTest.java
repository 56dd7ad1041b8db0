package dev.narrows.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.differential.Halves;
import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Column$;
import org.apache.spark.sql.functions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The aggregates that have no name in SQL: those of DataFrames, and of pandas on Spark. */
class DataFrameAggregatesTest {
  /** The groups have from no value to five. */
  private static final String ROWS =
      """
      SELECT g, double(x) x, double(y) y FROM VALUES
        (0, NULL, 1), (1, 4, 2), (2, 1, 7), (2, -3, 2), (3, 2, 1), (3, 2, NULL), (3, 2, 5),
        (4, 1, 3), (4, 2, 0), (4, 9, -4), (4, -0.5, 8), (4, 30, 1) AS numbers(g, x, y)
      """;

  static Stream<Column> aggregates() {
    return Stream.of(
        functions.product(col("x")),
        internal("pandas_var", col("x"), lit(2)),
        internal("pandas_stddev", col("x"), lit(1)),
        internal("pandas_skew", col("x")),
        internal("pandas_kurt", col("x")),
        internal("pandas_covar", col("x"), col("y"), lit(1)));
  }

  @ParameterizedTest
  @MethodSource("aggregates")
  void givesSparksValues(Column aggregate) {
    Comparison comparison =
        Comparison.of(
            Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK)
                .sql(ROWS)
                .groupBy("g")
                .agg(aggregate));

    assertThat(comparison.isOffloadedWhole()).as("Despite %s", comparison.reasons()).isTrue();
    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Halves.class)
  void sharesItsBuffersWithSpark(Halves halves) {
    Comparison comparison =
        Comparison.of(
            Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK, halves.settings())
                .sql(ROWS)
                .groupBy("g")
                .agg(functions.count("x"), aggregates().toArray(Column[]::new)));

    halves.assertPlaced(comparison);
    assertThat(comparison.ours().failure()).isNull();
    assertThat(comparison.difference()).isEmpty();
  }

  private static Column internal(String name, Column... arguments) {
    return Column$.MODULE$.internalFn(name, Scala.seq(List.of(arguments)));
  }
}
