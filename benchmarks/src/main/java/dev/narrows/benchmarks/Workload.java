package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.benchmarks.data.ParquetTables;
import dev.narrows.benchmarks.data.TextTables;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.events.EventLog;
import dev.narrows.fixtures.tpch.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the data and the queries. */
final class Workload {
  enum Kind {
    TPCH,
    TPCDS,
    EVENTS,
    PARQUET,
    TEXT,
    SPILL
  }

  private static final BigDecimal FLOOR_SCALE = BigDecimal.TEN;

  @Option(
      names = "--suite",
      split = ",",
      description =
          "Any of tpch, tpcds, events, parquet, text and spill (all; tpcds if it has queries).")
  private List<Kind> kinds = List.of();

  @Option(names = "--scale", description = "The TPC-H scale factor (${DEFAULT-VALUE}).")
  private BigDecimal scale = FLOOR_SCALE;

  @Option(names = "--tpcds-scale", description = "The TPC-DS scale factor (${DEFAULT-VALUE}).")
  private BigDecimal tpcdsScale = BigDecimal.ONE;

  @Option(names = "--events", description = "The rows of the event log (${DEFAULT-VALUE}).")
  private long events = EventLog.FULL_SIZE;

  @Option(
      names = "--parquet-rows",
      description = "The rows of each table of the Parquet suite (${DEFAULT-VALUE}).")
  private int parquetRows = ParquetTables.FULL_SIZE;

  @Option(
      names = "--text-rows",
      description = "The rows of each large file of the text suite (${DEFAULT-VALUE}).")
  private int textRows = TextTables.FULL_SIZE;

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "QUERY",
      description = "Only these, by name or number: q09,e27 or 1,6.")
  private List<String> chosen = List.of();

  @Option(
      names = "--tpch-queries",
      paramLabel = "DIR",
      description = "A folder of .sql files to run in place of the generator's 22 queries.")
  private @Nullable Path tpchQueries;

  @Option(
      names = "--tpcds-queries",
      paramLabel = "DIR",
      description = "A folder of the TPC-DS queries as .sql files. That suite needs it.")
  private @Nullable Path tpcdsQueries;

  /** The suites of which any query is chosen. Their data is made if it is missing. */
  List<Suite> suites(DataSets dataSets) throws IOException, SQLException {
    if (scale.signum() <= 0
        || tpcdsScale.signum() <= 0
        || events <= 0
        || parquetRows <= 0
        || textRows <= 0) {
      throw new IllegalArgumentException("Scales and numbers of rows must be above zero");
    }
    List<NamedQuery> tpch = runs(Kind.TPCH) ? choose(tpchQueries()) : List.of();
    List<NamedQuery> tpcds = runs(Kind.TPCDS) ? choose(tpcdsQueries()) : List.of();
    List<NamedQuery> log = runs(Kind.EVENTS) ? choose(EventLog.queries()) : List.of();
    List<NamedQuery> parquet = runs(Kind.PARQUET) ? choose(ParquetTables.queries()) : List.of();
    List<NamedQuery> text = runs(Kind.TEXT) ? choose(TextTables.queries()) : List.of();
    List<NamedQuery> large = largeQueries();
    List<NamedQuery> spill =
        runs(Kind.SPILL)
            ? choose(Stream.concat(tpchQueries().stream(), large.stream()).toList())
            : List.of();
    for (String name : chosen) {
      if (Stream.of(tpch, tpcds, log, parquet, text, spill)
          .flatMap(List::stream)
          .noneMatch(query -> isCalled(query, name))) {
        throw new IllegalArgumentException("No query is called " + name);
      }
    }

    // Floors are for whole suites at full size.
    List<Suite> suites = new ArrayList<>();
    if (!tpch.isEmpty()) {
      boolean whole = chosen.isEmpty() && scale.compareTo(FLOOR_SCALE) == 0;
      suites.add(
          new Suite(
              "TPC-H at scale " + scale.toPlainString(),
              dataSets.tpch(scale),
              tpch,
              whole ? Suite.TPCH_FLOORS : List.of()));
    }
    if (!tpcds.isEmpty()) {
      suites.add(
          new Suite(
              "TPC-DS at scale " + tpcdsScale.toPlainString(),
              dataSets.tpcds(tpcdsScale),
              tpcds,
              tpcdsScale.compareTo(BigDecimal.ONE) >= 0 ? Suite.TPCDS_FLOORS : List.of()));
    }
    if (!log.isEmpty()) {
      boolean whole = chosen.isEmpty() && events >= EventLog.FULL_SIZE;
      suites.add(
          new Suite(
              String.format(Locale.ROOT, "The event log, of %,d rows", events),
              dataSets.events(events),
              log,
              whole ? Suite.EVENT_LOG_FLOORS : List.of()));
    }
    if (!parquet.isEmpty()) {
      suites.add(
          new Suite(
              String.format(Locale.ROOT, "Parquet's features, on %,d rows each", parquetRows),
              dataSets.parquet(parquetRows),
              parquet,
              parquetRows >= ParquetTables.FULL_SIZE ? Suite.PARQUET_FLOORS : List.of(),
              Set.of(Contender.DUCKDB_FILES, Contender.NARROWS_UNCACHED),
              Suite.AMPLE_MEMORY,
              List.of()));
    }
    if (!text.isEmpty()) {
      suites.add(
          new Suite(
              String.format(Locale.ROOT, "CSV and JSON, of up to %,d rows", textRows),
              dataSets.text(textRows),
              text,
              textRows >= TextTables.FULL_SIZE ? Suite.TEXT_FLOORS : List.of(),
              Set.of(Contender.DUCKDB_FILES, Contender.NARROWS_UNCACHED),
              Suite.AMPLE_MEMORY,
              List.of()));
    }
    if (!spill.isEmpty()) {
      suites.add(
          new Suite(
              "Spilling, on TPC-H at scale " + scale.toPlainString(),
              dataSets.tpch(scale),
              spill,
              scale.compareTo(FLOOR_SCALE) == 0 ? Suite.SPILL_FLOORS : List.of(),
              Set.of(Contender.DUCKDB_FILES, Contender.NARROWS_CACHED),
              "512m",
              large));
    }
    return suites;
  }

  private boolean runs(Kind kind) {
    return kinds.isEmpty() ? kind != Kind.TPCDS || tpcdsQueries != null : kinds.contains(kind);
  }

  private List<NamedQuery> tpchQueries() throws IOException {
    return tpchQueries == null ? TpchQueries.all() : queriesIn(tpchQueries);
  }

  private static List<NamedQuery> largeQueries() throws IOException {
    return NamedQuery.parseAll(
        Resources.toString(Resources.getResource(DataSets.class, "spill-queries.sql"), UTF_8));
  }

  private List<NamedQuery> tpcdsQueries() throws IOException {
    if (tpcdsQueries == null) {
      throw new IllegalArgumentException(
          "The TPC-DS generator comes without queries: name a folder of them with"
              + " --tpcds-queries DIR. docs/benchmarks.md says where to find them");
    }
    return queriesIn(tpcdsQueries);
  }

  static List<NamedQuery> queriesIn(Path folder) throws IOException {
    List<NamedQuery> queries = new ArrayList<>();
    for (Path file : MoreFiles.listFiles(folder).stream().sorted().toList()) {
      if (MoreFiles.getFileExtension(file).equalsIgnoreCase("sql")) {
        queries.add(
            new NamedQuery(MoreFiles.getNameWithoutExtension(file), Files.readString(file)));
      }
    }
    if (queries.isEmpty()) {
      throw new IllegalArgumentException("There are no .sql files in " + folder);
    }
    return queries;
  }

  private List<NamedQuery> choose(List<NamedQuery> queries) {
    return queries.stream()
        .filter(
            query -> chosen.isEmpty() || chosen.stream().anyMatch(name -> isCalled(query, name)))
        .toList();
  }

  /** {@code q09} is also called {@code q9}, {@code 09} and {@code 9}. */
  static boolean isCalled(NamedQuery query, String name) {
    String full = withoutLeadingZeros(query.name());
    String wanted = withoutLeadingZeros(name);
    return full.equalsIgnoreCase(wanted) || full.replaceFirst("^\\D+", "").equals(wanted);
  }

  private static String withoutLeadingZeros(String name) {
    return name.replaceFirst("^(\\D*)0+", "$1");
  }
}
