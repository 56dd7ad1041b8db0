package dev.narrows.server.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.narrows.executor.Engine;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.NarrowsFunctions;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.SqlException;
import dev.narrows.translator.sql.SqlTranslator;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.SimpleExtension;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.Plan;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQL in a session whose zone is not UTC. Each case's comment starts with its zone. */
class SessionZoneTest {
  private static final SqlTranslator TRANSLATOR = new SqlTranslator();

  @TempDir static Path tables;
  private static Engine engine;
  private static PlanChecker checker;

  @BeforeAll
  static void start() throws Exception {
    try (Connection duckDb = DuckDb.inMemory()) {
      DuckDb.execute(
          duckDb,
          """
          COPY (SELECT tz, [{'at': tz}, NULL] AS structs, MAP {'k': tz} AS by_name,
                  timestamp 'infinity' AS endless
                FROM (SELECT timestamptz '2024-07-01 02:00:00Z' AS tz)) TO
          """
              + DuckDb.literal(tables.resolve("instants.parquet")));
    }
    engine = new Engine(tables, EngineSettings.defaults());
    try (InputStream yaml = NarrowsFunctions.openYaml()) {
      checker =
          new PlanChecker(
              DefaultExtensionCatalog.DEFAULT_COLLECTION,
              SimpleExtension.load(new String(yaml.readAllBytes(), UTF_8)));
    }
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @TestFactory
  Stream<DynamicTest> cases() {
    return Corpus.cases(Path.of("src/test/session-zones.test")).stream()
        .map(each -> dynamicTest("line " + each.line(), () -> check(each)));
  }

  /** So a scan can skip blocks by it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          tz >= '2024-07-01' | tz >= '2024-07-01 04:00'
          tz < date '2024-01-01' | tz < '2024-01-01 05:00'
          tz = timestamp '2024-11-03 01:30' | tz = '2024-11-03 06:30'
          endless > timestamptz '2024-07-01 04:00Z' | endless > '2024-07-01'
          """)
  void aComparisonWithALiteralIsAsPlainAsInUtc(String inNewYork, String inUtc) {
    String query = "SELECT 1 FROM instants WHERE ";
    assertThat(translate(query + inNewYork, "America/New_York"))
        .isEqualTo(translate(query + inUtc, "UTC"));
  }

  @Test
  void theClockIsReadInTheZone() {
    Plan plan =
        translate(
            "SELECT concat_ws(' | ', now(), current_date, localtimestamp, localtime,"
                + " 'today'::timestamptz, age(timestamptz '2024-06-01'))",
            "America/New_York");
    assertThat(run(plan).rows().getFirst().values())
        .containsExactly(
            "2024-06-30 22:00:00-04 | 2024-06-30 | 2024-06-30 22:00:00 | 22:00:00"
                + " | 2024-06-30 00:00:00-04 | 29 days");
  }

  @Test
  void theNameOfAZoneIsRefusedInStrftime() {
    assertThatThrownBy(() -> translate("SELECT strftime(tz, '%Z') FROM instants", "Asia/Kolkata"))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining("%Z of strftime");
  }

  private static void check(Case expected) {
    String zone = expected.sql().substring("-- In ".length(), expected.sql().indexOf(": "));
    Outcome outcome;
    try {
      Plan plan = translate(expected.sql(), zone);
      assertThat(checker.faults(plan)).isEmpty();
      outcome = new Outcome.Success(run(plan));
    } catch (QueryException exception) {
      outcome = new Outcome.Failure(exception.code().name(), exception);
    } catch (SqlException exception) {
      outcome = new Outcome.Failure(exception.kind().name(), exception);
    }
    assertThat(expected.forNarrows().difference(outcome)).as(expected.sql()).isEmpty();
  }

  private static Plan translate(String sql, String zone) {
    return TRANSLATOR.translate(sql, new Session(ZoneId.of(zone)));
  }

  private static Answer run(Plan plan) {
    return Engines.read(engine.prepare(plan.toByteArray()));
  }

  private record Session(ZoneId timeZone) implements SqlCatalog {
    @Override
    public List<String> tableNames() {
      return engine.tableNames();
    }

    @Override
    public CatalogEntry find(List<String> name) {
      return new CatalogEntry.Table(name, engine.substraitSchema(name.getLast()));
    }

    @Override
    public NamedStruct fileSchema(FileReference files) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Instant now() {
      return Instant.parse("2024-07-01T02:00:00Z");
    }
  }
}
