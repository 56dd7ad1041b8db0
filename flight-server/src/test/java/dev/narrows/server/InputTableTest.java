package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.RunSettings;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

/** An input is filled from a file, and must then answer as DuckDB does from that file. */
class InputTableTest extends TableFixture {
  private static final String EVERY_TYPE =
      """
      SELECT range AS id, range % 2 = 0 AS flag, (range % 100)::TINYINT AS tiny,
        (range - 9)::SMALLINT AS small, nullif(range % 5, 0)::INTEGER AS medium,
        (range / 8)::REAL AS single, range / 3 AS twice, (-range / 100)::DECIMAL(9, 2) AS narrow,
        (range::HUGEINT << 70)::DECIMAL(38, 0) AS wide, nullif('é' || range % 50, 'é1') AS text,
        ('\\xFF' || range)::BLOB AS bytes, DATE '2020-01-01' + range::INTEGER AS day,
        TIME '01:02:03.456' AS clock, make_timestamp(range * 1000001) AS moment,
        md5(range::VARCHAR)::UUID AS key, to_months(range::INTEGER % 9) + to_days(3) AS span,
        CASE WHEN range % 3 > 0 THEN [{'a': range, 'b': 'x'}, NULL] END AS pairs,
        CASE WHEN range % 4 > 0 THEN {'inner': {'n': range, 'tags': ['t']}, 'm': 1} END AS nest,
        MAP {'k': {'u': range, 'v': 2}} AS lookup
      FROM range(5000)
      """;

  @Test
  void everyTypeIsReadWholeOrInPart() throws IOException, SQLException {
    write("t/a.parquet", EVERY_TYPE);
    try (InputTable input = copyOfTable()) {
      for (String sql :
          List.of(
              "SELECT * FROM t",
              "SELECT count(*) AS n FROM t",
              "SELECT id, text FROM t WHERE medium = 2 AND nest.inner.n > 4000",
              "SELECT nest.inner.tags AS tags, nest.m AS m, pairs[1].b AS b, lookup['k'].v AS v"
                  + " FROM t",
              "SELECT count(nest) AS a, count(pairs) AS b FROM t",
              "SELECT a.id, b.nest FROM t AS a JOIN t AS b ON a.id = b.id + 1 ORDER BY a.id",
              "SELECT text, sum(narrow) AS total FROM t GROUP BY text ORDER BY text")) {
        assertAgrees(sql);
        assertThat(answer(over(input, sql)).rows())
            .as(sql)
            .isEqualTo(answer(engine.prepare(sql)).rows());
      }
    }
  }

  @Test
  void theOptimizerKnowsItsRowsAndValues() throws IOException, SQLException {
    write("t/a.parquet", "SELECT range AS id, range % 50 AS few FROM range(100000)");
    try (InputTable input = copyOfTable()) {
      ColumnStatistics id = input.statistics(FieldPath.of(0), Type.BIGINT);

      assertThat(input.rowCount()).isEqualTo(100_000);
      assertThat(id.maximum()).isEqualTo(99_999);
      assertThat(id.distinctCount()).isBetween(90_000.0, 100_000.0);
      assertThat(input.statistics(FieldPath.of(1), Type.BIGINT).distinctCount()).isEqualTo(50);
    }
  }

  @Test
  void rowsBeyondTheMemoryGoToDiskAndKeepTheirOrder() throws IOException, SQLException {
    restart(DataSources.of(data), SETTINGS.withMemoryBytes(32 << 20).withCacheBytes(0));
    write("t/a.parquet", "SELECT range AS id, md5(range::VARCHAR) AS text FROM range(1000000)");
    try (InputTable input = copyOfTable()) {
      assertThat(input.spilledBytes()).isGreaterThan(16 << 20);
      assertThat(engine.engine().reservedBytes()).isLessThan(11 << 20);
      String sql = "SELECT id, text FROM t WHERE id % 9973 = 0";
      assertThat(answer(over(input, sql)).rows())
          .hasSize(101)
          .isEqualTo(answer(engine.prepare(sql)).rows());
    }
    assertThat(engine.engine().bytesOnDisk()).isZero();
  }

  @Test
  void aPlanNeverSeesTheInputOfAnEarlierRun() throws IOException, SQLException {
    String sql = "SELECT n FROM t";
    for (int rows = 1; rows <= 2; rows++) {
      write("t/a.parquet", "SELECT range AS n FROM range(%d)".formatted(rows));
      try (InputTable input = copyOfTable()) {
        assertThat(answer(over(input, sql)).rows()).hasSize(rows);
      }
    }
    ByteString plan = planOverInput(sql);
    assertThatThrownBy(() -> engine.engine().prepareForNow(plan, List.of(), RunSettings.USUAL))
        .hasMessageContaining("input 0, which was not sent");
  }

  @Test
  void aValueThatItsTypeCannotHoldIsRefused() {
    try (var allocator = new RootAllocator();
        var text = new VarCharVector("text", allocator);
        var number = new DecimalVector("number", allocator, 2, 0);
        InputTable strings = newInput(new Field("text", Type.STRING));
        InputTable decimals = newInput(new Field("number", new Type.Decimal(2, 0)))) {
      // Each half of one character: together they would pass.
      text.setSafe(0, new byte[] {(byte) 0xC3});
      text.setSafe(1, new byte[] {(byte) 0xA9});
      text.setValueCount(2);
      number.setSafe(0, BigDecimal.valueOf(-99));
      number.setValueCount(1);
      decimals.append(VectorSchemaRoot.of(number));
      number.setSafe(0, -100L);

      assertThatThrownBy(() -> strings.append(VectorSchemaRoot.of(text)))
          .hasMessageContainingAll("UTF-8", "column text");
      assertThatThrownBy(() -> decimals.append(VectorSchemaRoot.of(number)))
          .hasMessageContaining("decimal(2,0)");
      assertThatThrownBy(() -> strings.append(VectorSchemaRoot.of(number)))
          .hasMessageContainingAll("Decimal", "Utf8");
    }
  }

  private InputTable newInput(Field column) {
    return engine.engine().newInput("an input", List.of(column));
  }

  private InputTable copyOfTable() {
    InputTable input =
        engine.engine().newInput("t", SubstraitTypes.fields(engine.engine().substraitSchema("t")));
    try (var allocator = new RootAllocator();
        QueryResult rows = engine.prepare("SELECT * FROM t").execute(allocator)) {
      while (rows.next()) {
        input.append(rows.batch());
      }
    }
    input.seal();
    return input;
  }

  private PreparedQuery over(InputTable input, String sql) throws IOException {
    return engine.engine().prepareForNow(planOverInput(sql), List.of(input), RunSettings.USUAL);
  }

  private ByteString planOverInput(String sql) throws IOException {
    return InputPlans.reading(List.of("t"), engine.plan(new Statement.Sql(sql)));
  }
}
