package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.RunSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.profile.Figures;
import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.Work;
import dev.narrows.executor.substrait.MessageMapper;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Plan;
import io.substrait.proto.ProjectRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each relation of a plan is given an alias: its kind, and its number among those from below. */
class ProfileTest extends TableFixture {
  private final Map<String, Rel> relations = new LinkedHashMap<>();
  private Plan plan = Plan.getDefaultInstance();

  @BeforeEach
  void writeTables() throws IOException, SQLException {
    write(
        "sales.parquet",
        "SELECT range AS id, range % 100 AS shop, range % 7 AS item FROM range(20000)");
    write("shops.parquet", "SELECT range AS shop, range % 10 AS town FROM range(100)");
    write("items.parquet", "SELECT range AS item, 'item ' || range AS name FROM range(7)");
  }

  @Test
  void eachRelationHasItsOwnRowsThoughAFilterIsMergedIntoItsScan() throws IOException {
    QueryProfile profile =
        profile(
            "SELECT shop, sum(id) AS total FROM sales WHERE item = 3 GROUP BY shop ORDER BY total"
                + " LIMIT 5");

    assertThat(figures(profile, "read 1").rows()).hasValue(20_000);
    assertThat(figures(profile, "filter 1").rows()).hasValue(2857);
    assertThat(figures(profile, "aggregate 1").rows()).hasValue(100);
    assertThat(figures(profile, "fetch 1").rows()).hasValue(5);
    assertThat(profile.rows()).isEqualTo(5);
    assertThat(figures(profile, "filter 1").work()).isEmpty();
    assertThat(work(profile, "read 1").bytesRead()).isPositive();
    assertThat(work(profile, "aggregate 1").bytesRead()).isZero();
    assertThat(work(profile, "aggregate 1").nanoseconds())
        .isPositive()
        .isLessThan(profile.total().nanoseconds());
    assertThat(work(profile, "aggregate 1").peakMemoryBytes())
        .isPositive()
        .isLessThanOrEqualTo(profile.total().peakMemoryBytes());
  }

  @Test
  void aJoinThatReorderingRemovedShowsNothing() throws IOException {
    QueryProfile profile =
        profile(
            """
            SELECT id, town, name FROM shops CROSS JOIN (SELECT * FROM sales) AS other
            JOIN items ON other.item = items.item AND shops.shop = items.item
            """);

    assertThat(figures(profile, "cross 1").rows()).isEmpty();
    assertThat(figures(profile, "cross 1").work()).isEmpty();
    assertThat(figures(profile, "join 1").rows()).hasValue(20_000);
    assertThat(operators(profile.root()).filter(each -> each.relation() instanceof Relation.Join))
        .hasSize(2);
  }

  @Test
  void aJoinAboveAPartialAggregateKeepsItsOwnWork() throws IOException {
    QueryProfile profile =
        profile("SELECT town, sum(id) FROM sales JOIN shops USING (shop) GROUP BY town");

    assertThat(figures(profile, "read 1").rows()).hasValue(20_000);
    assertThat(figures(profile, "join 1").rows()).hasValue(100);
    assertThat(work(profile, "join 1").peakMemoryBytes()).isPositive();
    assertThat(figures(profile, "aggregate 1").rows()).hasValue(10);
  }

  /** No join here can narrow a scan, so each figure must be what the relation gives by itself. */
  @Test
  void theRowsOfARelationAreThoseOfRunningItAlone() throws IOException {
    for (String sql :
        List.of(
            "SELECT count(*) FROM sales",
            "SELECT item, count(DISTINCT shop), avg(id) FROM sales GROUP BY item HAVING min(id) >"
                + " 2",
            "SELECT DISTINCT n FROM (SELECT shop, count(*) AS n FROM sales GROUP BY shop)",
            "SELECT DISTINCT item FROM (SELECT DISTINCT item, shop FROM sales)",
            "SELECT item, shop, sum(id) FROM sales GROUP BY ROLLUP (item, shop)",
            "SELECT name, town FROM sales JOIN shops USING (shop) JOIN items USING (item)",
            "SELECT * FROM shops LEFT JOIN items ON item = shop WHERE coalesce(item, town) < 3",
            "SELECT shop FROM shops UNION ALL SELECT item FROM items WHERE item > 4",
            "SELECT shop FROM shops EXCEPT SELECT item FROM items",
            "SELECT id, rank() OVER (PARTITION BY shop ORDER BY item) AS r FROM sales ORDER BY r",
            "SELECT id, sum(id) OVER (PARTITION BY shop) FROM sales",
            "SELECT * FROM shops WHERE shop > (SELECT avg(item) FROM items)",
            """
            SELECT * FROM (SELECT shop, sum(id) AS total FROM sales GROUP BY shop) AS a
            JOIN (SELECT shop, sum(id) AS total FROM sales GROUP BY shop) AS b USING (total)
            """)) {
      Map<String, Figures> measured = profile(sql).relations();

      assertThat(measured.values().stream().filter(figures -> figures.rows().isPresent()))
          .as(sql)
          .hasSizeGreaterThan(measured.size() / 3);
      measured.forEach(
          (alias, figures) ->
              figures
                  .rows()
                  .ifPresent(
                      rows ->
                          assertThat(rows).as("%s of %s", alias, sql).isEqualTo(rowsAlone(alias))));
    }
  }

  @Test
  void aScanCountsWhatItReadsAndWhatItSkips() throws IOException, SQLException {
    Path file =
        write(
            "events.parquet",
            "SELECT range AS id, (hash(range) >> 1)::BIGINT AS noise FROM range(204800)",
            ", ROW_GROUP_SIZE 20480");
    long tenth = Files.size(file) / 10;

    Work scan = work(profile("SELECT max(noise), max(id) FROM events WHERE id < 20480"), "read 1");

    assertThat(scan.rowsRead()).isEqualTo(20_480);
    assertThat(scan.bytesRead()).isBetween(tenth * 9 / 10, tenth * 12 / 10);
    assertThat(scan.bytesSkipped()).isBetween(tenth * 88 / 10, tenth * 91 / 10);
  }

  @Test
  void aPrunedPartitionIsSkipped() throws IOException, SQLException {
    String rows = "SELECT (hash(range) >> 1)::BIGINT AS noise FROM range(50000)";
    write("t/day=1/a.parquet", rows);
    long size = Files.size(write("t/day=2/a.parquet", rows));

    Work scan = work(profile("SELECT max(noise) FROM t WHERE day = 1"), "read 1");

    assertThat(scan.bytesSkipped()).isBetween(size * 9 / 10, size);
  }

  @Test
  void aSpillBelongsToTheOperatorThatMadeIt() throws IOException, SQLException {
    restart(DataSources.of(data), SETTINGS.withMemoryBytes(32 << 20).withCacheBytes(0));
    write(
        "large.parquet", "SELECT (hash(range) >> 1)::BIGINT AS n, range AS id FROM range(2000000)");

    QueryProfile profile = profile("SELECT n, id FROM large ORDER BY n");

    assertThat(work(profile, "sort 1").spilledBytes()).isGreaterThan(16_000_000);
    assertThat(work(profile, "sort 1").peakMemoryBytes()).isBetween(4L << 20, 32L << 20);
    assertThat(work(profile, "read 1").spilledBytes()).isZero();
    assertThat(profile.total().spilledBytes()).isEqualTo(engine.engine().spilledBytes());
  }

  private QueryProfile profile(String sql) throws IOException {
    relations.clear();
    plan =
        (Plan)
            MessageMapper.map(Plan.parseFrom(engine.plan(new Statement.Sql(sql))), this::withAlias);
    return profile(plan);
  }

  private QueryProfile profile(Plan given) {
    RunSettings profiled = new RunSettings(Integer.MAX_VALUE, false, true);
    try (var allocator = new RootAllocator();
        QueryResult result =
            engine
                .engine()
                .prepareForNow(given.toByteString(), List.of(), profiled)
                .execute(allocator)) {
      long rows = 0;
      while (result.next()) {
        rows += result.batch().getRowCount();
      }
      QueryProfile profile = result.profile().orElseThrow();
      assertThat(profile.rows()).isEqualTo(rows);
      return profile;
    }
  }

  private long rowsAlone(String alias) {
    ProjectRel.Builder noColumns = ProjectRel.newBuilder().setInput(relations.get(alias));
    noColumns.getCommonBuilder().getEmitBuilder();
    Plan.Builder alone = plan.toBuilder();
    alone.getRelationsBuilderList().stream()
        .filter(tree -> tree.hasRoot())
        .forEach(
            tree ->
                tree.getRootBuilder()
                    .clearNames()
                    .setInput(Rel.newBuilder().setProject(noColumns)));
    return profile(alone.build()).rows();
  }

  private Message withAlias(Message message) {
    if (!(message instanceof Rel rel) || rel.hasReference()) {
      return message;
    }
    String kind = rel.getRelTypeCase().name().toLowerCase(Locale.ROOT);
    String alias =
        kind
            + " "
            + (1 + relations.keySet().stream().filter(name -> name.startsWith(kind)).count());
    FieldDescriptor field = Rel.getDescriptor().findFieldByName(kind);
    Message inner = (Message) rel.getField(field);
    FieldDescriptor commonField = inner.getDescriptorForType().findFieldByName("common");
    RelCommon.Builder common = ((RelCommon) inner.getField(commonField)).toBuilder();
    common.getHintBuilder().setAlias(alias);
    Rel named =
        rel.toBuilder()
            .setField(field, inner.toBuilder().setField(commonField, common.build()).build())
            .build();
    relations.put(alias, named);
    return named;
  }

  private static Stream<QueryProfile.Operator> operators(QueryProfile.Operator root) {
    return Stream.concat(Stream.of(root), root.inputs().stream().flatMap(ProfileTest::operators));
  }

  private static Figures figures(QueryProfile profile, String alias) {
    return Objects.requireNonNull(
        profile.relations().get(alias), () -> alias + " in " + profile.relations());
  }

  private static Work work(QueryProfile profile, String alias) {
    return figures(profile, alias).work().orElseThrow();
  }
}
