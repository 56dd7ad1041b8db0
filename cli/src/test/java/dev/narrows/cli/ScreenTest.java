package dev.narrows.cli;

import static dev.narrows.cli.Outcome.onScreen;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.cli.layout.TextWidth;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Iterator;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results on a terminal. */
@Timeout(120)
class ScreenTest {
  private static final String WIDE =
      "SELECT 1234567890123 AS a, DATE '2020-01-02' AS b, repeat('x', 30) AS c FROM"
          + " generate_series(1, %s)";

  /** The widths are those of Unicode's annex 11, and of its standard 51 for emoji. */
  @ParameterizedTest
  @CsvSource({"日本語, 6", "ｱｲ, 2", "한글, 4", "e\u0301, 1", "😀, 2", "👍🏽, 2", "🇳🇴, 2", "1#, 2"})
  void measuresCells(String text, int cells) {
    assertThat(TextWidth.of(text)).isEqualTo(cells);
  }

  @Test
  void wideCharactersAlignAndAreCutWhole() {
    String sql = "SELECT * FROM (VALUES ('日本', 1), (repeat('語', 20), 22), (E'a\\tb', 3)) t(名, n)";

    assertThat(onScreen(25, "sql", sql).succeeded())
        .isEqualTo(
            """
            名                   |  n
            ---------------------+---
            日本                 |  1
            語語語語語語語語語…  | 22
            a\\tb                 |  3
            (3 rows)
            """);
  }

  @Test
  void columnsAreLeftOutBeforeANumberIsCut() {
    assertThat(onScreen(30, "sql", WIDE.formatted(2)).succeeded())
        .isEqualTo(
            """
                        a | b          | …
            --------------+------------+--
            1234567890123 | 2020-01-02 | …
            1234567890123 | 2020-01-02 | …
            (2 of 3 columns shown; the vertical format shows all)
            (2 rows)
            """);
  }

  @Test
  void oneWideRowIsShownVertically() {
    assertThat(onScreen(30, "sql", WIDE.formatted(1)).succeeded())
        .isEqualTo(
            """
            -[ row 1 ]-
            a | 1234567890123
            b | 2020-01-02
            c | xxxxxxxxxxxxxxxxxxxxxxxxxx
              | xxxx
            (1 row)
            """);
  }

  @Test
  void rowsThatAreLeftOutAreOwnedUpTo() {
    String sql = "SELECT n FROM generate_series(1, %s) n";

    assertThat(onScreen(80, "sql", sql.formatted(100)).succeeded()).endsWith("100\n(100 rows)\n");
    assertThat(onScreen(80, "sql", sql.formatted(20_000)).succeeded())
        .hasLineCount(103)
        .endsWith("(first 100 of 20,000 rows; --max-rows shows more)\n");
    assertThat(
            onScreen(80, "sql", "--format=csv", "--max-rows=2", sql.formatted(1L << 40))
                .succeeded())
        .hasLineCount(4)
        .contains("(first 2 of over 100,000 rows, query stopped;");
  }

  @Test
  void aLaterAndLongerNumberGetsAWiderColumn() throws IOException {
    StringWriter out = new StringWriter();
    try (var allocator = new RootAllocator();
        var column = new IntVector("v", allocator)) {
      VectorSchemaRoot batch = VectorSchemaRoot.of(column);
      Iterator<Integer> values =
          IntStream.range(0, 1001).mapToObj(row -> row < 1000 ? 1 : 123456).iterator();
      new TablePrinter(out, OptionalInt.of(80))
          .print(
              batch,
              () -> {
                if (!values.hasNext()) {
                  return false;
                }
                column.setSafe(0, values.next());
                batch.setRowCount(1);
                return true;
              });
    }
    assertThat(out).hasToString("v\n-\n" + "1\n".repeat(1000) + "     v\n------\n123456\n");
  }

  @Test
  void aPlanIsShownWholeButAColumnOfThatNameIsData() {
    String query = "SELECT n AS plan FROM generate_series(1, 1) n";

    assertThat(onScreen(10, "sql", "EXPLAIN " + query).succeeded())
        .isEqualTo(Outcome.run("explain", query).succeeded());
    assertThat(onScreen(10, "sql", query).succeeded()).isEqualTo("plan\n----\n   1\n(1 row)\n");
  }

  @Test
  void noFormatPassesOnAControlCharacter() {
    String sql = "SELECT chr(27) || chr(155) AS \"\033\"";
    for (String format : new String[] {"table", "vertical", "csv", "json"}) {
      assertThat(onScreen(80, "sql", "--format", format, sql).succeeded())
          .containsIgnoringCase("\\u001b\\u009b")
          .doesNotContain("\033");
    }
    onScreen(80, "sql", "--format=parquet", sql).failed(2, "--output");
  }
}
