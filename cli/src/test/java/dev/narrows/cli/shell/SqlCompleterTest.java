package dev.narrows.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class SqlCompleterTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  private final Catalog catalog = new Catalog();

  /** The cursor is at the caret. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM ^                                   | sales, shops, "Slow one"
          SELECT * FROM sales JOIN shops ON (a, b), sa^     | sales
          \\d sh^                                           | shops
          SELECT ^ FROM SALES                               | price, "order", "Sold On"
          SELECT so^ FROM sales                             | "Sold On"
          SELECT "pr^" FROM sales                           | "price"
          SELECT s.^ FROM sales, public.shops AS s          | place
          SELECT p^ FROM shops; SELECT * FROM sales         | place, partition, preceding, power(
          SELECT extract(year FROM pri^) FROM sales         | price
          SELECT * FROM (SELECT 1 FROM sales) t ORDER BY 1, pri^ | price
          SELECT '😀', f.^ FROM 'a.csv' f                   | in_file
          SELECT POW^                                       | POWER(
          sel^                                              | select
          SELECT 'pri^' FROM sales                          | ``
          """)
  void offersWhatBelongsThere(String text, String expected) {
    try (Names names = new Names(catalog, AMPLE)) {
      assertThat(String.join(", ", complete(names, text))).isEqualTo(expected);
    }
  }

  @Test
  void asksOnlyForTheNamedTablesAndAgainAfterAStatement() {
    try (Names names = new Names(catalog, AMPLE)) {
      complete(names, "SELECT ^ FROM shops");
      complete(names, "SELECT ^ FROM shops");
      assertThat(catalog.opened).containsExactly("shops");

      names.standAside();
      complete(names, "SELECT ^ FROM shops");
      assertThat(catalog.opened).containsExactly("shops", "shops");
    }
  }

  @Test
  void aSlowTableHoldsUpNeitherTypingNorTheNextStatement() {
    try (Names names = new Names(catalog, Duration.ofMillis(1))) {
      while (catalog.begun.getCount() > 0) {
        assertThat(complete(names, "SELECT ^ FROM \"Slow one\"")).isEmpty();
      }
      names.standAside();
      assertThat(catalog.cancelled.getCount()).isZero();
    }
  }

  private static List<String> complete(Names names, String text) {
    Surroundings place = Surroundings.of(text.replace("^", ""), text.indexOf('^'));
    return new SqlCompleter(names).candidates(place).stream().map(Candidate::value).toList();
  }

  private static final class Catalog implements Session {
    final List<String> opened = new ArrayList<>();
    final CountDownLatch begun = new CountDownLatch(1);
    final CountDownLatch cancelled = new CountDownLatch(1);

    @Override
    public List<String> values(String sql) {
      if (!sql.startsWith("DESCRIBE ")) {
        return sql.contains("routines") ? List.of("power") : List.of("sales", "shops", "Slow one");
      }
      String table = sql.substring(sql.indexOf('"') + 1, sql.lastIndexOf('"'));
      opened.add(table);
      if (table.equals("Slow one")) {
        begun.countDown();
        Uninterruptibles.awaitUninterruptibly(cancelled);
      }
      return table.equals("sales") ? List.of("price", "order", "Sold On") : List.of("place");
    }

    @Override
    public List<String> columnNames(String sql) {
      return List.of("in_file");
    }

    @Override
    public void cancel() {
      if (begun.getCount() == 0) {
        cancelled.countDown();
      }
    }

    @Override
    public boolean run(String typed) {
      throw new AssertionError("Completion ran " + typed);
    }

    @Override
    public void warn(String message) {
      throw new AssertionError(message);
    }
  }
}
