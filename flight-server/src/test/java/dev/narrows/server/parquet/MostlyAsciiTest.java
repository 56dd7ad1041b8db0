package dev.narrows.server.parquet;

import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.parquet.FlatParquetWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** String functions count bytes in a slice of ASCII, which one other character must prevent. */
class MostlyAsciiTest {
  private static final int GROUP_ROWS = 400;
  private static final int PAGE_ROWS = 100;

  /**
   * For each row group, the one row that is not ASCII: none, one in the dictionary, one in a page
   * between others, none again, and the last.
   */
  private static final int[] ACCENTED_ROWS = {-1, 3, 250, -1, GROUP_ROWS - 1};

  private static final String QUERY =
      """
      SELECT length(note), substring(note, 2, 4), substring(note, 3), left(note, 0), left(note, -3),
        right(note, 5), right(note, -2), strpos(note, 'x'), upper(note), lpad(note, 6, '.')
      FROM notes
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void countsCharactersAsDuckDbDoes(WriterVersion version) throws IOException, SQLException {
    write(version);
    try (Connection duckDb = DuckDb.inMemory();
        Readings readings = new Readings(folder)) {
      DuckDb.createViews(duckDb, folder);
      readings.check(QUERY, Answer.query(duckDb, QUERY).rows());
    }
  }

  /** The first page has few values and so a dictionary, which the second outgrows. */
  private void write(WriterVersion version) throws IOException {
    ParquetProperties properties =
        ParquetProperties.builder()
            .withWriterVersion(version)
            .withPageRowCountLimit(PAGE_ROWS)
            .withDictionaryPageSize(1024)
            .build();
    new FlatParquetWriter<Integer>(
            MessageTypeParser.parseMessageType("message notes { optional binary note (STRING); }"),
            CompressionCodecName.UNCOMPRESSED,
            properties,
            GROUP_ROWS,
            (row, columns) -> writeNote(row, columns.getFirst()))
        .write(
            IntStream.range(0, ACCENTED_ROWS.length * GROUP_ROWS).iterator(),
            folder.resolve("notes.parquet"));
  }

  private static void writeNote(int row, ColumnWriter column) {
    int place = row % GROUP_ROWS;
    if (place == ACCENTED_ROWS[row / GROUP_ROWS]) {
      column.write(Binary.fromString("aé€bxcdé"), 0, 1);
    } else if (place % 10 == 7) {
      column.writeNull(0, 0);
    } else {
      // From 128 bytes on, a length has a byte that is not ASCII.
      int length = place < PAGE_ROWS ? place % 3 : place - PAGE_ROWS;
      column.write(Binary.fromString("abcx".repeat(length).substring(0, length)), 0, 1);
    }
  }
}
