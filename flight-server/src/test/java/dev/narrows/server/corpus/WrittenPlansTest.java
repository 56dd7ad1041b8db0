package dev.narrows.server.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.substrait.PlanParser;
import dev.narrows.extensions.NarrowsFunctions;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.SqlException;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.SimpleExtension;
import io.substrait.extension.SimpleExtension.ExtensionCollection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The plan of every query in the corpus is valid Substrait, which another library reads back. */
class WrittenPlansTest {
  @TempDir static Path tables;
  private static SqlEngine engine;
  private static PlanChecker checker;

  @BeforeAll
  static void start() throws Exception {
    Corpus.writeTables(tables);
    engine = new SqlEngine(tables, EngineSettings.defaults());
    try (InputStream yaml = NarrowsFunctions.openYaml()) {
      ExtensionCollection ours = SimpleExtension.load(new String(yaml.readAllBytes(), UTF_8));
      checker = new PlanChecker(DefaultExtensionCatalog.DEFAULT_COLLECTION, ours);
    }
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @TestFactory
  Stream<DynamicTest> files() throws IOException {
    return Corpus.files().stream().map(file -> dynamicTest(Corpus.name(file), () -> check(file)));
  }

  private static void check(Path file) {
    List<String> faults = new ArrayList<>();
    for (Case each : Corpus.cases(file)) {
      try {
        byte[] plan = engine.plan(new Statement.Sql(each.sql())).toByteArray();
        checker
            .faults(PlanParser.parse(plan))
            .forEach(fault -> faults.add("line " + each.line() + ": " + fault));
      } catch (SqlException | QueryException refusal) {
        assertThat(each.forNarrows().errorCode())
            .as("line %d: %s", each.line(), refusal)
            .isPresent();
      }
    }
    assertThat(faults).isEmpty();
  }
}
