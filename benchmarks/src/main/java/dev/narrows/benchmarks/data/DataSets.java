package dev.narrows.benchmarks.data;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.narrows.fixtures.events.EventLog;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.progress.Progress;
import dev.narrows.fixtures.progress.ProgressBar;
import dev.narrows.fixtures.tpcds.TpcdsGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The data sets under one root. Each is made when first asked for, and appears only whole. */
public final class DataSets {
  private final Path root;

  public DataSets(Path root) {
    this.root = root;
  }

  /** The folder of TPC-H at a scale factor, at which lineitem has six million rows a unit. */
  public Path tpch(BigDecimal scale) throws IOException, SQLException {
    return make(
        "tpch-" + scale.stripTrailingZeros().toPlainString(),
        (duckDb, directory) -> TpchFiles.write(duckDb, scale.doubleValue(), directory));
  }

  /** The folder of TPC-DS at a scale factor. */
  public Path tpcds(BigDecimal scale) throws IOException, SQLException {
    Progress progress = new Progress();
    return make(
        "tpcds-" + scale.stripTrailingZeros().toPlainString(),
        progress,
        (duckDb, directory) -> writeTpcds(duckDb, scale.doubleValue(), directory, progress));
  }

  /** The folder of the event log with this many events. */
  public Path events(long rows) throws IOException, SQLException {
    return make(
        rows == EventLog.FULL_SIZE ? "events" : "events-" + rows,
        (duckDb, directory) -> writeEvents(duckDb, rows, directory));
  }

  /**
   * The folder of the suites of operators and functions, whose largest table has this many rows.
   */
  public Path operations(long rows) throws IOException, SQLException {
    return make(
        "operations-" + rows, (duckDb, directory) -> writeOperations(duckDb, rows, directory));
  }

  /** The folder of the Parquet suite, whose tables have this many rows each. */
  public Path parquet(int rows) throws IOException, SQLException {
    return make(
        rows == ParquetTables.FULL_SIZE ? "parquet" : "parquet-" + rows,
        (duckDb, directory) -> new ParquetTables(duckDb, rows, directory).write());
  }

  /** The folder of the text suite, whose large files have this many rows. */
  public Path text(int rows) throws IOException, SQLException {
    return make("text-" + rows, (duckDb, directory) -> TextTables.write(duckDb, rows, directory));
  }

  /** Another form of a data set, which the converter writes into the folder that it is given. */
  public Path converted(Path tables, String form, Converter converter)
      throws IOException, SQLException {
    return make(tables.getFileName() + "-" + form, (_, directory) -> converter.write(directory));
  }

  private Path make(String name, Writer writer) throws IOException, SQLException {
    return make(name, new Progress(), writer);
  }

  private Path make(String name, Progress progress, Writer writer)
      throws IOException, SQLException {
    Path directory = root.resolve(name);
    if (Files.isDirectory(directory)) {
      return directory;
    }
    System.err.println("Making " + directory);
    Path scratch = Files.createTempDirectory(Files.createDirectories(root), "." + name + "-");
    try (var _ = ProgressBar.onStandardError(name, progress::fraction)) {
      Path tables = Files.createDirectory(scratch.resolve("tables"));
      try (Connection duckDb = DuckDb.open(scratch.resolve("staging.duckdb"))) {
        DuckDb.execute(duckDb, "SET memory_limit = '4GB'");
        writer.write(duckDb, tables);
      }
      return Files.move(tables, directory, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** DuckDB writes the generator's files again, so that their layout is its own. */
  private static void writeTpcds(Connection duckDb, double scale, Path directory, Progress progress)
      throws IOException, SQLException {
    Path generated = directory.resolveSibling("generated");
    TpcdsGenerator.generate(scale, generated, progress);
    DuckDb.createViews(duckDb, generated);
    for (String table : TpcdsGenerator.tableNames()) {
      export(duckDb, table, directory, "snappy");
    }
  }

  private static void writeEvents(Connection duckDb, long rows, Path directory)
      throws SQLException {
    DuckDb.execute(duckDb, EventLog.views(rows, EventLog.SEED));
    for (String table : EventLog.TABLES) {
      export(duckDb, table, directory, "zstd");
    }
  }

  private static void writeOperations(Connection duckDb, long rows, Path directory)
      throws IOException, SQLException {
    DuckDb.execute(duckDb, EventLog.views(rows, EventLog.SEED));
    DuckDb.execute(duckDb, QueryFiles.text("operation-tables.sql"));
    for (String table : List.of("facts", "bands", "users", "sites", "campaigns")) {
      export(duckDb, table, directory, "zstd");
    }
  }

  static void export(Connection duckDb, String table, Path directory, String codec)
      throws SQLException {
    String file = DuckDb.literal(directory.resolve(table + ".parquet"));
    DuckDb.execute(duckDb, "COPY %s TO %s (COMPRESSION %s)".formatted(table, file, codec));
  }

  /** Fills a folder. */
  public interface Converter {
    void write(Path directory) throws IOException;
  }

  private interface Writer {
    void write(Connection duckDb, Path directory) throws IOException, SQLException;
  }
}
