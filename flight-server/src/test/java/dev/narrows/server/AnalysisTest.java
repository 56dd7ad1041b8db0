package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.Analysis;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.spill.SpillSettings;
import dev.narrows.server.session.Statement;
import io.substrait.proto.FetchRel;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import io.substrait.proto.RelRoot;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

/** The expected figures follow from how the tables are made. */
class AnalysisTest extends TableFixture {
  private static final int ROWS = 1;
  private static final int ESTIMATE = 2;
  private static final int SPILL = 6;

  @Test
  void aScanTellsWhatBecameOfEachBlock() throws IOException, SQLException {
    for (int part = 0; part < 2; part++) {
      write(
          "t/part=%d/rows.parquet".formatted(part),
          "SELECT range AS id, range % 7 AS item, range % 5 AS shop FROM range(8192)",
          ", ROW_GROUP_SIZE 2048");
    }
    // The optimizer samples, and so caches, only the columns of the filter.
    String firstHalf = " FROM t WHERE part = 1 AND id < 4096";

    String first = text("SELECT item" + firstHalf);
    assertThat(cells(first, "Scan t").get(ROWS)).isEqualTo("4,096");
    assertThat(first)
        .contains("8 blocks: 2 read, 6 skipped", "1 of 2 files used, 1 of 2 partitions skipped");
    assertThat(text("SELECT item" + firstHalf))
        .contains("8 blocks: 2 cached, 6 skipped", "4,096 rows examined, 0 B read");
    assertThat(text("SELECT item, shop" + firstHalf)).contains("2 partly cached, 6 skipped");
    assertThat(text("SELECT count(*) FROM t")).contains("8 blocks: 8 only counted");

    restart(DataSources.of(data), SETTINGS.withThreads(1));
    assertThat(text("SELECT id FROM t LIMIT 3"))
        .containsOnlyOnce("stopped when a limit had its rows")
        .contains("8 blocks: 1 read, 7 not reached", "1 of 2 files used");
  }

  @Test
  void aSpillIsChargedToTheOperatorThatMadeIt() {
    SpillSettings forced = SpillSettings.defaults().withDirectory(root).withForced(true);
    restart(DataSources.of(data), SETTINGS.withSpill(forced));

    String text = text("SELECT n FROM generate_series(1, 300) AS s(n) ORDER BY n % 7, n");

    assertThat(cells(text, "Sort").get(SPILL)).endsWith("B");
    assertThat(cells(text, "Sort").get(ROWS)).isEqualTo("300");
    assertThat(cells(text, "Unnest").get(SPILL)).isEqualTo("-");
    assertThat(text).doesNotContain("Spilled: 0 B", "never ran");
  }

  @Test
  void sharedRepeatedAndNeedlessWorkReadsAsSuch() throws IOException, SQLException {
    write("t.parquet", "SELECT range AS n FROM range(20000)");
    String shared =
        text(
            """
            WITH g AS (SELECT n % 10 AS k, sum(n) AS v FROM t GROUP BY 1)
            SELECT a.v, b.v FROM g AS a JOIN g AS b ON a.k = b.k + 1
            """);
    assertThat(shared)
        .containsOnlyOnce("and kept its rows")
        .containsOnlyOnce("read the kept rows of #" + cells(shared, "Aggregate").getFirst());
    assertThat(cells(shared, "Aggregate").get(ROWS)).isEqualTo("10");
    assertThat(cells(shared, "Join").get(ROWS)).isEqualTo("9");

    String recursive =
        text(
            """
            WITH RECURSIVE r(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM r WHERE n < 5)
            SELECT n FROM r
            """);
    assertThat(recursive).contains("5 rounds", "sums of 5 runs").doesNotContain("never ran");
    assertThat(cells(recursive, "Recursion").get(ROWS)).isEqualTo("5");
    assertThat(cells(recursive, "Filter").get(ROWS)).isEqualTo("4");

    String needless =
        text(
            """
            SELECT a FROM generate_series(1, 5000) AS s(a)
            JOIN generate_series(1, 10) AS u(b) ON a = b AND b * b = 2
            """);
    assertThat(cells(needless, "Join").get(ROWS)).isEqualTo("0");
    assertThat(cells(needless, "5000").subList(ROWS, ESTIMATE + 1)).containsExactly("-", "~5,000");
    assertThat(needless).contains("never ran");
  }

  @Test
  void aFailedRunSaysSo() {
    String sql = "SELECT sum(1 / (n - 5)) FROM generate_series(1, 9) AS s(n)";
    try (var allocator = new RootAllocator();
        QueryResult result = engine.prepare(sql).profiled().execute(allocator)) {
      assertThat(result.analysis().text()).startsWith("The query did not finish.");
    }
  }

  @Test
  void namesStayText() throws IOException, SQLException {
    String column = "\"</script><img src=x>%s&\n\033[2J\"";
    write("<b id='t'>.parquet", "SELECT 1 AS " + column);
    PreparedQuery query = engine.prepare("SELECT * FROM \"<b id='t'>\"");

    Analysis analysis = analyze(query);

    assertThat(analysis.html())
        .contains("Scan &lt;b id=&#39;t&#39;&gt;", "&lt;/script&gt;&lt;img src=x&gt;%s&amp;")
        .doesNotContain("<img", "<b id", "http:", "https:")
        .containsOnlyOnce("</script>");
    for (String text : List.of(analysis.text(), query.explain())) {
      assertThat(text).contains("<img src=x>%s&\\u000a\\u001b[2J").doesNotContain("\033");
    }
  }

  @Test
  void aDeepPlanIsWrittenOnAShallowStack() throws IOException {
    int depth = 400;
    restart(DataSources.of(data), SETTINGS.withOptimize(false));
    Plan.Builder plan = Plan.parseFrom(engine.plan(new Statement.Sql("VALUES (1)"))).toBuilder();
    RelRoot.Builder top = plan.getRelationsBuilder(0).getRootBuilder();
    for (int level = 0; level < depth; level++) {
      top.setInput(
          Rel.newBuilder()
              .setFetch(FetchRel.newBuilder().setInput(top.getInput()).setCountExpr(five())));
    }
    Analysis analysis = analyze(engine.engine().prepare(plan.build().toByteArray()));

    List<String> forms =
        CompletableFuture.supplyAsync(
                () -> List.of(analysis.text(), analysis.html()),
                task -> Thread.ofPlatform().stackSize(1).start(task))
            .join();

    assertThat(forms.getFirst().lines().filter(line -> line.endsWith("Limit 5"))).hasSize(depth);
    assertThat(forms.getLast()).contains("#" + depth + " Limit");
  }

  private static io.substrait.proto.Expression.Builder five() {
    var expression = io.substrait.proto.Expression.newBuilder();
    expression.getLiteralBuilder().setI64(5);
    return expression;
  }

  private String text(String sql) {
    return analyze(engine.prepare(sql)).text();
  }

  private static Analysis analyze(PreparedQuery query) {
    try (var allocator = new RootAllocator();
        QueryResult result = query.profiled().execute(allocator)) {
      while (result.next()) {
        assertThat(result.batch().getRowCount()).isPositive();
      }
      return result.analysis();
    }
  }

  /** The figures of the one operator whose line has these words. */
  private static List<String> cells(String text, String words) {
    List<String> lines =
        text.lines().filter(line -> line.matches(" *\\d.*") && line.contains(words)).toList();
    assertThat(lines).as(text).hasSize(1);
    return List.of(lines.getFirst().strip().split(" {2,}"));
  }
}
