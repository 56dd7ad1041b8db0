package dev.narrows.server.substrait;

import static dev.narrows.server.substrait.PlanText.STANDARD;
import static dev.narrows.server.substrait.PlanText.T;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.PlanParameters;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.type.Field;
import dev.narrows.fixtures.oracle.Row;
import io.substrait.proto.Expression.Literal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParametersTest extends PlanRunner {
  /** At most ?2 of the rows in which a is ?1. */
  private static final String QUERY =
      """
      {fetch: {countExpr: {dynamicParameter: {parameterReference: 2, type: {i64: {}}}}, input:
        {filter: {input: %s, condition: @equal($0; {dynamicParameter: {parameterReference: 1, type: {i64: {}}}})}}}}
      """
          .formatted(T);

  private static final byte[] PLAN =
      STANDARD.with("parameterBindings: [{parameterAnchor: 2, value: {i64: 1}}]").of(2, QUERY);

  @Test
  void valuesGoToTheParametersThatHaveNone() {
    PlanParameters parameters = PlanParameters.of(PLAN);
    assertThat(parameters.fields()).map(Field::name).containsExactly("$1");
    assertThat(rows(engine.prepare(parameters.bind(List.of(integer(1))))))
        .map(Row::toString)
        .containsExactly("1 | 'x'");
    assertThat(rows(engine.prepare(parameters.bind(List.of(integer(2))))))
        .map(Row::toString)
        .containsExactly("2 | 'y'");
    byte[] both = PlanParameters.of(STANDARD.of(2, QUERY)).bind(List.of(integer(2), integer(5)));
    assertThat(rows(engine.prepare(both))).map(Row::toString).containsExactly("2 | 'y'", "2 | 'z'");
  }

  @Test
  void eachParameterNeedsAValueOfItsType() {
    assertRefused(PLAN, "The dynamic parameter 1 has no value");
    PlanParameters parameters = PlanParameters.of(PLAN);
    assertRefused(
        parameters.bind(List.of(Literal.newBuilder().setFp64(1.5).build())),
        "is bigint, which does not hold its value of type double");
    assertThatThrownBy(() -> parameters.bind(List.of(integer(1), integer(1))))
        .hasMessageContaining("values for 1 of its dynamic parameters, and was given 2");
  }

  @Test
  void theTimeIsThatOfEachRun() {
    String now = select("{executionContextVariable: {currentTimestamp: {precision: 6}}}");
    PreparedQuery query = engine.prepare(STANDARD.of(1, now));
    for (int run = 0; run < 2; run++) {
      LocalDateTime before = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
      List<Row> rows = rows(query);
      assertThat(rows).hasSize(4).containsOnly(rows.getFirst());
      assertThat((LocalDateTime) rows.getFirst().values().getFirst())
          .isBetween(before, LocalDateTime.now(ZoneOffset.UTC));
    }
    assertRefused(
        STANDARD
            .with("executionBehavior: {variableEvalMode: VARIABLE_EVALUATION_MODE_PER_RECORD}")
            .of(1, now),
        "variable_eval_mode");
  }

  private static Literal integer(int value) {
    return Literal.newBuilder().setI32(value).build();
  }
}
