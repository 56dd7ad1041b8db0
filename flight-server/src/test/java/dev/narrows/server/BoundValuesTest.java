package dev.narrows.server;

import static dev.narrows.server.session.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.server.session.ColumnType;
import dev.narrows.server.session.Rows;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.sql.FlightSqlClient.PreparedStatement;
import org.apache.arrow.flight.sql.FlightSqlClient.SubstraitPlan;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** Prepared statements with parameters. */
class BoundValuesTest extends ServerFixture {
  private static final Field BIGINT = Field.nullable("", new ArrowType.Int(64, true));
  private static final Field DOUBLE =
      Field.nullable("", new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE));
  private static final Field TEXT = Field.nullable("", ArrowType.Utf8.INSTANCE);

  @Test
  void parametersHaveTheTypesThatTheirPlacesWant() throws Exception {
    write(
        "t.parquet",
        "SELECT 1::INT AS n, 1.5::DECIMAL(9,2) AS price, DATE '2020-01-01' AS day, 'a' AS s");
    assertThat(
            parameterTypes(
                "SELECT ?, n + ? FROM t WHERE price BETWEEN ? AND 9 AND day IN (?) AND s LIKE ?"
                    + " OFFSET ? LIMIT ?"))
        .containsExactly(
            "varchar", "bigint", "decimal(38,2)", "date", "varchar", "bigint", "bigint");
    assertThat(
            parameterTypes(
                "SELECT $2::timestamptz, sqrt($1), n = ANY($3), $1 FROM t WHERE '{}'::json ? 'k'"))
        .containsExactly("double", "timestamptz(3)", "bigint[]");
    assertFails(() -> sqlClient.prepare("SELECT ?, $1"), INVALID_ARGUMENT, "all ? or all numbered");
    assertFails(() -> sqlClient.execute("SELECT ?"), INVALID_ARGUMENT, "has 1 parameter");
  }

  @Test
  void aValueKeepsItsOwnTypeAndStaysAValue() throws Exception {
    write(
        "t.parquet", "SELECT range::INT AS n, DATE '2020-01-01' + range::INT AS day FROM range(5)");
    assertThat(run("SELECT n FROM t WHERE n >= ? ORDER BY n", List.of(DOUBLE), row(2.25)))
        .containsExactly("3", "4");
    assertThat(run("SELECT n FROM t WHERE day = ?", List.of(TEXT), row("2020-01-03")))
        .containsExactly("2");
    assertThat(run("SELECT (?)", List.of(TEXT), row("'; DROP TABLE t --")))
        .containsExactly("'; DROP TABLE t --");
    assertThat(
            run(
                "SELECT -n FROM t ORDER BY ?, n OFFSET ? LIMIT ?",
                List.of(BIGINT, BIGINT, BIGINT),
                row(1, 1, 2)))
        .containsExactly("-1", "-2");
    assertThat(
            run(
                "SELECT count(*) FROM t WHERE n < $1 AND day < day + $1",
                List.of(BIGINT),
                row(2),
                row(),
                row(9)))
        .containsExactly("2", "0", "5");
    run("CREATE TEMP TABLE few AS SELECT n FROM t WHERE n < ?", List.of(BIGINT), row(1));
    assertThat(rows("TABLE few")).containsExactly("0");
    Field texts = new Field("", FieldType.nullable(ArrowType.List.INSTANCE), List.of(TEXT));
    assertThat(
            run(
                "SELECT count(*) FROM t WHERE day = ANY(?)",
                List.of(texts),
                row(List.of("2020-01-02")),
                row(List.of())))
        .containsExactly("1", "0");
    assertFails(
        () -> run("CREATE TEMP TABLE u AS SELECT ?", List.of(BIGINT), row(1), row(2)),
        INVALID_ARGUMENT,
        "one set of values");
  }

  @Test
  void everyTypeComesBackAsItWent() throws Exception {
    String values =
        """
        SELECT true, 1::tinyint, 2::smallint, 3, 4::bigint, 'NaN'::real, 1e300::double, -12.50,
          'é', '\\x00ff'::bytea, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid, date '0001-01-01',
          time '23:59:59.999999', timestamp '1969-12-31 23:59:59.5', timestamptz '2020-01-01 00:00+05',
          interval '-1 month 2 days -00:00:03.25', ARRAY[1, NULL], ARRAY[]::text[], NULL::date
        """;
    try (var source = open(values);
        PreparedStatement statement = sqlClient.prepare("SELECT ?" + ", ?".repeat(18))) {
      assertThat(source.next()).isTrue();
      statement.setParameters(source.getRoot());
      assertThat(rows(statement.execute())).isEqualTo(rows(open(values)));
    }
  }

  @Test
  void aPlanTakesValuesInTheOrderOfItsAnchors() throws Exception {
    String plan =
        """
        {"relations": [{"root": {"names": ["b", "a"], "input": {"project": {
          "common": {"emit": {"outputMapping": [1, 2]}},
          "input": {"read": {"baseSchema": {"names": ["x"], "struct": {"types": [{"i32": {}}]}},
            "virtualTable": {"expressions": [{"fields": [{"literal": {"i32": 0}}]}]}}},
          "expressions": [
            {"dynamicParameter": {"parameterReference": 7, "type": {"string": {}}}},
            {"dynamicParameter": {"parameterReference": 3, "type": {"i32": {}}}}]}}}}]}
        """;
    try (PreparedStatement statement =
        sqlClient.prepare(new SubstraitPlan(plan.getBytes(UTF_8), ""))) {
      assertThat(statement.getParameterSchema().getFields())
          .map(ColumnType::fullName)
          .containsExactly("integer", "varchar");
      assertThat(statement.fetchSchema().getSchema().getFields())
          .map(Field::getName)
          .containsExactly("b", "a");
      assertThat(run(statement, List.of(BIGINT, TEXT), row(5, "five"), row()))
          .containsExactly("five,5", "null,null");
    }
  }

  private List<String> parameterTypes(String sql) {
    try (PreparedStatement statement = sqlClient.prepare(sql)) {
      return statement.getParameterSchema().getFields().stream().map(ColumnType::fullName).toList();
    }
  }

  private List<String> run(String sql, List<Field> types, List<?>... values) throws Exception {
    try (PreparedStatement statement = sqlClient.prepare(sql)) {
      return run(statement, types, values);
    }
  }

  private List<String> run(PreparedStatement statement, List<Field> types, List<?>... values)
      throws Exception {
    List<String> all = new ArrayList<>();
    try (Rows rows = Rows.listed(new Schema(types), List.of(values), allocator)) {
      assertThat(rows.next().getAsBoolean()).isTrue();
      statement.setParameters(rows.batch());
      for (FlightEndpoint endpoint : statement.execute().getEndpoints()) {
        all.addAll(rows(client.getStream(endpoint.getTicket())));
      }
    }
    return all;
  }
}
