package dev.narrows.benchmarks;

import com.google.common.io.MoreFiles;
import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.benchmarks.data.ParquetTables;
import dev.narrows.benchmarks.data.QueryFiles;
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
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    SPILL,
    OPERATORS,
    FUNCTIONS
  }

  private static final BigDecimal FLOOR_SCALE = BigDecimal.TEN;

  @Option(
      names = "--suite",
      split = ",",
      description =
          "Any of tpch, tpcds, events, parquet, text, spill, operators and functions (all; tpcds if"
              + " it has queries).")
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
      names = "--operation-rows",
      description = "The rows of the suites of operators and functions (${DEFAULT-VALUE}).")
  private long operationRows = 2_000_000;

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
        || textRows <= 0
        || operationRows <= 0) {
      throw new IllegalArgumentException("Scales and numbers of rows must be above zero");
    }
    Map<Kind, List<NamedQuery>> queries = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      queries.put(kind, runs(kind) ? choose(queries(kind)) : List.of());
    }
    for (String name : chosen) {
      if (queries.values().stream()
          .flatMap(List::stream)
          .noneMatch(query -> isCalled(query, name))) {
        throw new IllegalArgumentException("No query is called " + name);
      }
    }
    List<Suite> suites = new ArrayList<>();
    for (Map.Entry<Kind, List<NamedQuery>> entry : queries.entrySet()) {
      if (!entry.getValue().isEmpty()) {
        suites.add(suite(entry.getKey(), entry.getValue(), dataSets));
      }
    }
    return suites;
  }

  /** From now on the suites have a tenth of the data. */
  void shrinkTenfold() {
    scale = scale.movePointLeft(1).stripTrailingZeros();
    tpcdsScale = tpcdsScale.movePointLeft(1).stripTrailingZeros();
    events /= 10;
    parquetRows /= 10;
    textRows /= 10;
    operationRows /= 10;
  }

  private List<NamedQuery> queries(Kind kind) throws IOException {
    return switch (kind) {
      case TPCH -> tpchQueries();
      case TPCDS -> tpcdsQueries();
      case EVENTS -> EventLog.queries();
      case PARQUET -> QueryFiles.queries("parquet-queries.sql");
      case TEXT -> TextTables.queries();
      case SPILL -> Stream.concat(tpchQueries().stream(), largeQueries().stream()).toList();
      case OPERATORS -> QueryFiles.queries("operator-queries.sql");
      case FUNCTIONS -> QueryFiles.queries("function-queries.sql");
    };
  }

  /** Floors are for whole suites at full size. */
  private Suite suite(Kind kind, List<NamedQuery> queries, DataSets dataSets)
      throws IOException, SQLException {
    boolean atFloorScale = scale.compareTo(FLOOR_SCALE) == 0;
    return switch (kind) {
      case TPCH ->
          new Suite(
              "TPC-H at scale " + scale.toPlainString(),
              dataSets.tpch(scale),
              queries,
              chosen.isEmpty() && atFloorScale ? Floor.TPCH : List.of());
      case TPCDS ->
          new Suite(
              "TPC-DS at scale " + tpcdsScale.toPlainString(),
              dataSets.tpcds(tpcdsScale),
              queries,
              chosen.isEmpty() && tpcdsScale.compareTo(BigDecimal.ONE) >= 0
                  ? Floor.TPCDS
                  : List.of());
      case EVENTS ->
          new Suite(
              String.format(Locale.ROOT, "The event log, of %,d rows", events),
              dataSets.events(events),
              queries,
              chosen.isEmpty() && events >= EventLog.FULL_SIZE ? Floor.EVENT_LOG : List.of());
      case PARQUET ->
          new Suite(
                  String.format(Locale.ROOT, "Parquet's features, on %,d rows each", parquetRows),
                  dataSets.parquet(parquetRows),
                  queries,
                  parquetRows >= ParquetTables.FULL_SIZE ? Floor.PARQUET : List.of())
              .between(Contender.DUCKDB_FILES, Contender.NARROWS_UNCACHED);
      case TEXT ->
          new Suite(
                  String.format(Locale.ROOT, "CSV and JSON, of up to %,d rows", textRows),
                  dataSets.text(textRows),
                  queries,
                  textRows >= TextTables.FULL_SIZE ? Floor.TEXT : List.of())
              .between(Contender.DUCKDB_FILES, Contender.NARROWS_UNCACHED);
      case SPILL ->
          new Suite(
              "Spilling, on TPC-H at scale " + scale.toPlainString(),
              dataSets.tpch(scale),
              queries,
              atFloorScale ? Floor.SPILL : List.of(),
              Set.of(Contender.DUCKDB_FILES, Contender.NARROWS_CACHED),
              "512m",
              largeQueries());
      case OPERATORS -> operations("Operators", queries, dataSets);
      case FUNCTIONS -> operations("Functions", queries, dataSets);
    };
  }

  /** Both engines have the columns in memory, so that reading them is the least of the time. */
  private Suite operations(String name, List<NamedQuery> queries, DataSets dataSets)
      throws IOException, SQLException {
    String title = String.format(Locale.ROOT, "%s, on %,d rows", name, operationRows);
    return new Suite(title, dataSets.operations(operationRows), queries, Floor.OPERATIONS)
        .between(Contender.DUCKDB_TABLES, Contender.NARROWS_CACHED);
  }

  private boolean runs(Kind kind) {
    return kinds.isEmpty() ? kind != Kind.TPCDS || tpcdsQueries != null : kinds.contains(kind);
  }

  private List<NamedQuery> tpchQueries() throws IOException {
    return tpchQueries == null ? TpchQueries.all() : queriesIn(tpchQueries);
  }

  private static List<NamedQuery> largeQueries() throws IOException {
    return QueryFiles.queries("spill-queries.sql");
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
