package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.differential.Halves;
import dev.narrows.spark.translator.expression.Scala;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark's Bloom filters, whose functions it keeps for its optimizer and gives no name in SQL. */
class BloomFiltersTest {
  private static final String ITEMS =
      "(SELECT id, if(id % 11 = 0, NULL, if(id % 2 = 0, id, xxhash64(id))) x FROM range(0, 5000, 1,"
          + " 3))";

  /** The filters are random bits, of which seven in eight are set. */
  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1, 6, 1024", "1, 9, 1001", "2, 1, 1", "2, 6, 1024", "2, 9, 1001"})
  void findsWhatSparkFinds(int version, int hashes, int words) {
    Random random = new Random(words);
    ByteBuffer filter = ByteBuffer.allocate((version == 1 ? 12 : 16) + words * Long.BYTES);
    filter.putInt(version).putInt(hashes);
    if (version == 2) {
      filter.putInt(random.nextInt());
    }
    filter.putInt(words);
    while (filter.hasRemaining()) {
      filter.putLong(random.longs(3).reduce(0, (left, right) -> left | right));
    }

    Comparison comparison = probe("x'" + HexFormat.of().formatHex(filter.array()) + "'");

    assertThat(comparison.difference()).isEmpty();
    assertThat(comparison.ours().rows()).extracting(row -> row.get(1)).contains(true, false, null);
  }

  @Test
  void givesNullWithoutAFilter() {
    assertThat(probe("binary(NULL)").ours().rows())
        .extracting(row -> row.get(1))
        .containsOnlyNulls();
  }

  @ParameterizedTest
  @CsvSource({
    "000000, is cut short",
    "000000010000000100000002ffffffffffffffff, is cut short",
    "000000010000000100000000, has no bits",
    "00000009000000010000000100000001, Version 9"
  })
  void namesTheFaultOfADamagedFilter(String bytes, String fault) {
    assertThat(probe("x'" + bytes + "'").ours().failure()).hasStackTraceContaining(fault);
  }

  /** One task has no row, and one group has only NULLs. */
  @ParameterizedTest
  @EnumSource(Halves.class)
  void buildsSparksBytes(Halves halves) {
    String filters =
        "hex(bloom_filter(x, 2000L, 16384L)), hex(bloom_filter(int(id), 10L, 1L)),"
            + " hex(bloom_filter(string(x), 5000L, 50001L))";
    for (String rows :
        List.of("WHERE id > 2000", "WHERE id < 0", "GROUP BY if(id < 20, id, id % 11)")) {
      Comparison comparison =
          Comparison.of(
              session(halves.settings()).sql("SELECT " + filters + " FROM " + ITEMS + rows));

      halves.assertPlaced(comparison);
      assertThat(comparison.ours().failure()).isNull();
      assertThat(comparison.difference()).isEmpty();
    }
  }

  @Test
  void offloadsTheFilterThatSparkDerivesFromAJoin() {
    SparkSession session =
        session(
            Map.of(
                Settings.MODE,
                "stages",
                "spark.sql.adaptive.enabled",
                "false",
                "spark.sql.autoBroadcastJoinThreshold",
                "-1",
                "spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold",
                "0"));
    String folder = Sessions.temporaryFolder().resolve("items").toString();
    session.sql("FROM " + ITEMS + " SELECT *").write().parquet(folder);
    session.read().parquet(folder).createOrReplaceTempView("items");

    Comparison comparison =
        Comparison.of(
            session.sql(
                "SELECT a.id, b.id FROM items a JOIN items b ON a.id = b.x WHERE b.id < 99"));

    assertThat(comparison.optimized().toString()).contains("might_contain");
    assertThat(comparison.isOffloadedWhole()).as("Despite %s", comparison.reasons()).isTrue();
    assertThat(comparison.ours().rows()).isNotEmpty();
    assertThat(comparison.difference()).isEmpty();
  }

  private static Comparison probe(String filter) {
    Comparison comparison =
        Comparison.of(
            session(Map.of())
                .sql("SELECT id, might_contain(" + filter + ", x) FROM " + ITEMS + " ORDER BY id"));
    assertThat(comparison.isOffloadedWhole()).as("Despite %s", comparison.reasons()).isTrue();
    return comparison;
  }

  private static SparkSession session(Map<String, String> settings) {
    SparkSession session = Sessions.with(Sessions.NO_FOLDING, Sessions.QUICK, settings);
    define(
        session, "might_contain", given -> new BloomFilterMightContain(given.get(0), given.get(1)));
    define(
        session,
        "bloom_filter",
        given -> new BloomFilterAggregate(given.get(0), given.get(1), given.get(2)));
    return session;
  }

  private static void define(
      SparkSession session, String name, Function<List<Expression>, Expression> builder) {
    session
        .sessionState()
        .functionRegistry()
        .createOrReplaceTempFunction(
            name, arguments -> builder.apply(Scala.list(arguments)), "built-in");
  }
}
