package dev.narrows.server.corpus;

import static io.substrait.proto.AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_INTERMEDIATE;
import static io.substrait.proto.AggregationPhase.AGGREGATION_PHASE_INTERMEDIATE_TO_INTERMEDIATE;
import static io.substrait.proto.AggregationPhase.AGGREGATION_PHASE_INTERMEDIATE_TO_RESULT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.QueryResult;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.AggregationPhase;
import io.substrait.proto.Expression;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An aggregate gives the same answer in three phases as in one. The answers are DuckDB's. */
class AggregatePhasesTest {
  /** The first column divides the rows into parts, one of which has no value. */
  private static final String ROWS =
      "(VALUES (1, 2, 'b'), (1, 9, 'd'), (2, 4, 'a'), (2, 4, 'e'), (3, NULL, NULL), (4, 1, 'c'))"
          + " AS t(part, x, word)";

  @TempDir static Path tables;
  private static SqlEngine engine;

  @BeforeAll
  static void start() {
    engine = new SqlEngine(tables, Mode.DEFAULT.settings());
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count(x)                                              | 5
          sum(x)                                                | 20
          avg(x)                                                | 4.0
          avg(x::DOUBLE)                                        | 4.0
          avg(x * 0.5)                                          | 2.000000000000
          min(word)                                             | a
          bool_and(x > 1)                                       | false
          bit_xor(x)                                            | 10
          var_samp(x)                                           | 9.5
          regr_slope(2 * x, x)                                  | 2.0
          approx_count_distinct(x)                              | 4
          mode(x)                                               | 4
          quantile_cont(x, 0.125)                               | 1.5
          quantile_disc(word, ARRAY[0.5, 1])                    | ["c","e"]
          percentile_disc(0.2) WITHIN GROUP (ORDER BY x DESC)   | 9
          string_agg(word, '' ORDER BY word DESC)               | edcba
          array_agg(x ORDER BY word)                            | [4,2,1,9,4,null]
          first(x ORDER BY word)                                | 4
          max_by(word, x)                                       | d
          """)
  void givesTheSameInThreePhases(String call, String expected)
      throws InvalidProtocolBufferException {
    String sql = "SELECT part, " + call + " FROM " + ROWS + " GROUP BY part";
    Plan.Builder plan = Plan.parseFrom(engine.plan(new Statement.Sql(sql))).toBuilder();
    var root = plan.getRelationsBuilder(0).getRootBuilder();
    Rel.Builder first = root.getInputBuilder();
    while (first.hasProject()) {
      first = first.getProjectBuilder().getInputBuilder();
    }
    AggregateFunction.Builder partial =
        first.getAggregateBuilder().getMeasuresBuilder(0).getMeasureBuilder();
    AggregateFunction whole = partial.build();
    partial.setPhase(AGGREGATION_PHASE_INITIAL_TO_INTERMEDIATE).clearOutputType();

    Rel second = merge(first.build(), 1, whole, AGGREGATION_PHASE_INTERMEDIATE_TO_INTERMEDIATE);
    root.setInput(merge(second, 0, whole, AGGREGATION_PHASE_INTERMEDIATE_TO_RESULT));
    root.clearNames().addNames("result");

    assertThat(onlyValue(plan.build())).isEqualTo(expected);
  }

  /** The intermediate takes the place of the arguments that are no constants. */
  private static Rel merge(Rel input, int field, AggregateFunction whole, AggregationPhase phase) {
    FunctionArgument.Builder intermediate = FunctionArgument.newBuilder();
    intermediate.setValue(field(field));
    List<FunctionArgument> arguments =
        whole.getArgumentsList().stream()
            .map(each -> isColumn(each) ? intermediate.build() : each)
            .distinct()
            .toList();
    AggregateFunction.Builder function = whole.toBuilder().setPhase(phase).clearSorts();
    function.clearArguments().addAllArguments(arguments);
    if (phase != AGGREGATION_PHASE_INTERMEDIATE_TO_RESULT) {
      function.clearOutputType();
    }
    AggregateRel.Builder aggregate = AggregateRel.newBuilder().setInput(input);
    aggregate.addMeasuresBuilder().setMeasure(function);
    return Rel.newBuilder().setAggregate(aggregate).build();
  }

  private static boolean isColumn(FunctionArgument argument) {
    return argument.getValue().hasSelection();
  }

  private static Expression field(int index) {
    Expression.Builder reference = Expression.newBuilder();
    reference.getSelectionBuilder().getRootReferenceBuilder();
    reference
        .getSelectionBuilder()
        .getDirectReferenceBuilder()
        .getStructFieldBuilder()
        .setField(index);
    return reference.build();
  }

  private static String onlyValue(Plan plan) {
    var query = engine.prepare(new Statement.Substrait(plan.toByteString()));
    try (var allocator = new RootAllocator();
        QueryResult result = query.execute(allocator)) {
      assertThat(result.next()).isTrue();
      return String.valueOf(result.batch().getVector(0).getObject(0));
    }
  }
}
