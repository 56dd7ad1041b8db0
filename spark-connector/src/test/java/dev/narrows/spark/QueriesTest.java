package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.CaseFiles;
import dev.narrows.spark.differential.Comparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the files of {@code queries} with Narrows and without. docs/testing.md has the format. */
class QueriesTest {
  private static final Path CASES = Path.of("src/test/resources/queries");
  private static final Pattern STAYS =
      Pattern.compile("(?m)^-- stays(?: in (single|stages) mode)?: (.*)$");
  private static final Pattern QUERY = Pattern.compile("(?i)\\(*(SELECT|WITH|VALUES)\\b");

  @TestFactory
  Stream<DynamicTest> givesSparksRows() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : CaseFiles.in(CASES, System.getProperty("queries", ""))) {
      SparkSession session = Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK);
      for (String statement : Files.readString(file).split(";[ ]*(\n|$)", -1)) {
        String sql = statement.replaceAll("(?m)^--.*$", "").strip();
        if (!sql.isEmpty()) {
          tests.add(
              DynamicTest.dynamicTest(
                  file.getFileName() + ": " + sql,
                  () -> run(session, sql, STAYS.matcher(statement))));
        }
      }
    }
    return tests.stream();
  }

  private static void run(SparkSession session, String sql, Matcher stays) {
    if (!QUERY.matcher(sql).lookingAt()) {
      session.sql(sql);
      return;
    }
    Comparison comparison = Comparison.of(session.sql(sql));
    assertThat(comparison.difference()).isEmpty();
    assertThat(comparison.needsRerun()).as("Only Narrows fails: %s", comparison.ours()).isFalse();
    String mode = comparison.usesStages() ? "stages" : "single";
    if (stays.find() && (stays.group(1) == null || stays.group(1).equals(mode))) {
      assertThat(comparison.reasons())
          .anySatisfy(reason -> assertThat(reason).contains(stays.group(2)));
    } else {
      assertThat(comparison.isOffloadedWhole())
          .as("Offloaded whole, despite %s", comparison.reasons())
          .isTrue();
    }
  }
}
