package dev.narrows.benchmarks.data;

import dev.narrows.fixtures.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * The Parquet suite: a table for each encoding, codec and layout, and the queries that read them.
 */
public final class ParquetTables {
  public static final int FULL_SIZE = 4_000_000;

  /** At full size this makes 10,000 files. */
  private static final int SMALL_FILE_ROWS = 400;

  private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "lz4_raw");
  private static final String MIXED = "id, amount, price, url";
  private static final String UNCOMPRESSED = "COMPRESSION uncompressed";
  private static final String NO_DICTIONARY = UNCOMPRESSED + ", DICTIONARY_SIZE_LIMIT 0";
  private static final String NEWER_ENCODINGS = NO_DICTIONARY + ", PARQUET_VERSION v2";

  @SuppressWarnings("InlineFormatString") // The percent signs are SQL's.
  private static final String NESTED =
      """
      id,
      {'amount': amount, 'price': price, 'url': url, 'hour': amount % 24} AS visit,
      CASE WHEN amount % 11 > 0
        THEN ['red', 'green', 'blue', 'black', 'white'][1 + amount % 3 : amount % 7] END AS tags,
      MAP {'size': amount % 100, 'rank': nullif(amount % 9, 0), 'stock': amount} AS attributes,
      [{'item': amount, 'price': price}, {'item': amount + 1, 'price': NULL}][1 : amount % 3] AS lines
      """;

  private final Connection duckDb;
  private final int rows;
  private final Path directory;

  ParquetTables(Connection duckDb, int rows, Path directory) {
    this.duckDb = duckDb;
    this.rows = rows;
    this.directory = directory;
  }

  void write() throws IOException, SQLException {
    createSource();
    writeEncodings();
    for (String codec : CODECS) {
      export("codec_" + codec, MIXED, "COMPRESSION " + codec);
    }
    export("nested", NESTED, "COMPRESSION snappy");

    var java = new ParquetJavaTables(rows);
    java.writeBooleans(file("booleans"));
    requireEncoding("booleans", "RLE");
    java.writeDeltaStrings(file("delta_strings"));
    requireEncoding("delta_strings", "DELTA_BYTE_ARRAY");
    java.writeLegacyTimestamps(file("legacy_timestamps"));
    java.writeBrotli(file("codec_brotli"));
    java.writeIndexed(file("indexed"));
    writeSmallFiles();
  }

  private void createSource() throws SQLException {
    DuckDb.execute(
        duckDb,
        """
        CREATE TEMPORARY TABLE source AS
        SELECT i AS id,
          (hash(i) %% 1000000)::INTEGER AS amount,
          (hash(i + 1) %% 10000000)::DOUBLE / 100 AS price,
          'https://example.org/items/' || hash(i + 2) %% 100000000 AS url
        FROM range(%d) t(i)
        """
            .formatted(rows));
  }

  private void writeEncodings() throws SQLException {
    export("plain", MIXED, NO_DICTIONARY);
    requireEncoding("plain", "PLAIN");
    export(
        "dictionary",
        "amount % 5000 AS quantity, nullif('country ' || amount % 200, 'country 7') AS country",
        UNCOMPRESSED + ", PARQUET_VERSION v2");
    requireEncoding("dictionary", "RLE_DICTIONARY");
    export("delta_integers", "id, amount", NEWER_ENCODINGS);
    requireEncoding("delta_integers", "DELTA_BINARY_PACKED");
    export("delta_lengths", "url", NEWER_ENCODINGS);
    requireEncoding("delta_lengths", "DELTA_LENGTH_BYTE_ARRAY");
    export("byte_streams", "price, (amount / 8)::REAL AS weight", NEWER_ENCODINGS);
    requireEncoding("byte_streams", "BYTE_STREAM_SPLIT");
    export(
        "wide_decimals",
        "amount::DECIMAL(30, 2) AS small, amount::DECIMAL(38, 18) AS large",
        NO_DICTIONARY);
  }

  private void writeSmallFiles() throws IOException, SQLException {
    Path folder = Files.createDirectory(directory.resolve("small_files"));
    for (int first = 0; first < rows; first += SMALL_FILE_ROWS) {
      String file = DuckDb.literal(folder.resolve("part-%09d.parquet".formatted(first)));
      DuckDb.execute(
          duckDb,
          "COPY (FROM source WHERE id >= %d AND id < %d) TO %s"
              .formatted(first, first + SMALL_FILE_ROWS, file));
    }
  }

  private void export(String table, String columns, String options) throws SQLException {
    DuckDb.execute(
        duckDb,
        "COPY (SELECT %s FROM source) TO %s (%s)"
            .formatted(columns, DuckDb.literal(file(table)), options));
  }

  /** Writers choose encodings themselves, and a query must measure what its name says. */
  private void requireEncoding(String table, String encoding) throws SQLException {
    String others =
        "FROM parquet_metadata(%s) WHERE NOT list_contains(string_split(encodings, ', '), '%s')"
            .formatted(DuckDb.literal(file(table)), encoding);
    try (Statement statement = duckDb.createStatement();
        ResultSet chunks = statement.executeQuery(others)) {
      if (chunks.next()) {
        throw new IllegalStateException(
            "%s was written in %s, not %s"
                .formatted(table, chunks.getString("encodings"), encoding));
      }
    }
  }

  private Path file(String table) {
    return directory.resolve(table + ".parquet");
  }
}
