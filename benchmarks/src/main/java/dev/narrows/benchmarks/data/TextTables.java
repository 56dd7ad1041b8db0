package dev.narrows.benchmarks.data;

import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.events.EventLog;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.tpch.TpchGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** TPC-H's {@code lineitem} and the event log as DuckDB writes them in text, small and large. */
public final class TextTables {
  public static final int FULL_SIZE = 2_000_000;

  private static final int SMALL_SIZE = 10_000;
  private static final int LINEITEMS_FOR_SCALE = 6_000_000;

  /** Each query of {@code few} reads three columns, and each of {@code all} most of them. */
  private enum Source {
    LINEITEM(
        "SELECT count(*), sum(l_orderkey) FROM %s WHERE l_quantity < 24 AND l_discount > 0.05",
        """
        SELECT l_returnflag, l_linestatus, l_shipmode, sum(l_orderkey + l_partkey + l_suppkey + l_linenumber),
          max(l_quantity * l_extendedprice * l_discount * l_tax), max(l_shipdate), max(l_commitdate),
          max(l_receiptdate), max(l_shipinstruct), max(l_comment)
        FROM %s GROUP BY 1, 2, 3
        """),
    EVENTS(
        "SELECT country, count(*) FROM %s WHERE status = 200 AND NOT is_robot GROUP BY 1",
        """
        SELECT country, device, max(event_id), max(latency_ms), max(user_id), max(session_id),
          count(campaign_id), sum(region_id + status), max(url), max(title)
        FROM %s GROUP BY 1, 2
        """);

    final String few;
    final String all;

    Source(String few, String all) {
      this.few = few;
      this.all = all;
    }
  }

  private record Table(Source source, String ending, boolean isLarge) {
    String name() {
      return "%s_%s_%s"
          .formatted(ending.replace('.', '_'), source, isLarge ? "large" : "small")
          .toLowerCase(Locale.ROOT);
    }
  }

  private TextTables() {}

  public static List<NamedQuery> queries() {
    return tables().stream()
        .flatMap(
            table ->
                Stream.of(
                    new NamedQuery(table.name() + "_few", table.source.few.formatted(table.name())),
                    new NamedQuery(
                        table.name() + "_all", table.source.all.formatted(table.name()))))
        .toList();
  }

  static void write(Connection duckDb, int rows, Path directory) throws IOException, SQLException {
    Path generated = Files.createDirectory(directory.resolveSibling("generated"));
    TpchGenerator.generate(1.01 * rows / LINEITEMS_FOR_SCALE, generated);
    DuckDb.createViews(duckDb, generated);
    DuckDb.execute(duckDb, EventLog.views(rows, EventLog.SEED));
    DuckDb.execute(
        duckDb, "CREATE TABLE stored AS FROM events; CREATE OR REPLACE VIEW events AS FROM stored");
    for (Table table : tables()) {
      DuckDb.execute(
          duckDb,
          "COPY (FROM %s LIMIT %d) TO %s %s"
              .formatted(
                  table.source,
                  table.isLarge ? rows : Math.min(rows, SMALL_SIZE),
                  DuckDb.literal(directory.resolve(table.name() + "." + table.ending)),
                  table.ending.equals("tsv") ? "(FORMAT csv, DELIMITER '\t')" : ""));
    }
  }

  private static List<Table> tables() {
    return Stream.of(false, true)
        .flatMap(
            isLarge ->
                Stream.of(
                    new Table(Source.LINEITEM, "csv", isLarge),
                    new Table(Source.EVENTS, "tsv", isLarge),
                    new Table(Source.LINEITEM, "csv.gz", isLarge),
                    new Table(Source.EVENTS, "csv.zst", isLarge),
                    new Table(Source.LINEITEM, "jsonl", isLarge),
                    new Table(Source.EVENTS, "jsonl", isLarge),
                    new Table(Source.EVENTS, "jsonl.zst", isLarge)))
        .toList();
  }
}
