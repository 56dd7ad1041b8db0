package dev.narrows.spark.reference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.translator.expression.Switches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the documented examples of all of Spark's functions, and writes up what is offloaded. */
@Tag("thorough")
class SparkReferenceIT {
  private static final Path PAGE = Path.of("..", "docs", "spark-functions.md");

  /** These rules would take a function out of an example whose arguments are constants. */
  private static final Map<String, String> NO_SIMPLIFYING =
      Map.of(
          "spark.sql.optimizer.excludedRules",
          Stream.of(
                  "BooleanSimplification",
                  "ConstantFolding",
                  "ConvertToLocalRelation",
                  "LikeSimplification",
                  "NullPropagation",
                  "OptimizeIn",
                  "SimplifyBinaryComparison",
                  "SimplifyConditionals",
                  "SimplifyExtractValueOps")
              .map(rule -> "org.apache.spark.sql.catalyst.optimizer." + rule)
              .collect(joining(",")));

  private static List<Support> functions;

  @BeforeAll
  static void runTheExamples() {
    SparkSession session = Sessions.with(NO_SIMPLIFYING, Sessions.QUICK);
    functions = BuiltIn.all().stream().map(function -> new Support(function, session)).toList();
  }

  @Test
  void theExamplesGiveSparksRows() {
    assertThat(functions.stream().flatMap(function -> function.faults.stream())).isEmpty();
  }

  @Test
  void threeHundredFunctionsAreOffloaded() {
    assertThat(SupportPage.counted(functions).stream().filter(Support::isOffloaded).count())
        .isGreaterThanOrEqualTo(300);
  }

  @Test
  void eachListedOperatorIsOffloadedAndHasItsSwitch() {
    SparkSession session = Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK);
    String table = Sessions.temporaryFolder().resolve("numbers").toString();
    session.range(5).write().parquet(table);
    session.read().parquet(table).createOrReplaceTempView("numbers");

    for (OperatorExample operator : OperatorExample.ALL) {
      Comparison on = Comparison.of(session.sql(operator.query()));
      assertThat(on.isOffloadedWhole()).as("%s, despite %s", operator, on.reasons()).isTrue();
      assertThat(on.difference()).isEmpty();

      String setting = Switches.OPERATOR + operator.name();
      session.conf().set(setting, false);
      Comparison off = Comparison.of(session.sql(operator.query()));
      session.conf().unset(setting);
      assertThat(off.reasons()).as(setting).anyMatch(reason -> reason.contains(setting + "="));
      assertThat(off.difference()).isEmpty();
    }
  }

  @Test
  void thePageIsCurrent() throws IOException {
    assumeTrue(Sessions.shared().version().startsWith("4.1."), "The page is about Spark 4.1");
    String text = new SupportPage(functions).text();
    if (System.getProperty("reference.fill") != null) {
      Files.writeString(PAGE, text);
    }
    assertThat(PAGE).as("%s is stale; run this test with -Dreference.fill", PAGE).hasContent(text);
  }
}
