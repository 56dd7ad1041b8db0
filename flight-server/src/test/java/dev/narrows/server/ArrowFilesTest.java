package dev.narrows.server;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.fixtures.oracle.DuckDb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.compression.AbstractCompressionCodec;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrow's own writer writes what DuckDB gives it, and DuckDB then judges. */
class ArrowFilesTest extends TableFixture {
  private static final String ROWS =
      """
      SELECT i AS id, (i % 200)::UTINYINT AS small, hash(i) AS huge, nullif(i % 7, 0) / 4e0 AS ratio,
        (i * 1.25)::DECIMAL(20, 2) AS price, i % 3 = 0 AS flag, DATE '1960-01-01' + i::INT AS day,
        make_timestamp_ns(i * 1000) AS moment, nullif(repeat('é', i % 11), 'é') AS note,
        [j FOR j IN range(i % 3)] AS list, [i, -i]::BIGINT[2] AS pair, MAP {'k': i} AS map,
        if(i % 5 = 0, NULL, {'a': i, 'b': 'x' || i}) AS struct
      FROM range(70000) r(i)
      """;

  @ParameterizedTest
  @CsvSource({
    "t.arrow, 70000, SET arrow_output_version = '1.0'",
    "t.arrows, 1000, SET arrow_large_buffer_size = true",
    "t.feather, 33333, SET arrow_output_version = '1.5'; SET produce_arrow_string_view = true"
  })
  void givesTheRowsThatWereWritten(String name, int batchRows, String settings) throws Exception {
    DuckDb.execute(duckdb, settings);
    writeArrow(name, ROWS, batchRows);
    DuckDb.execute(duckdb, "RESET arrow_output_version; RESET produce_arrow_string_view");

    assertAgrees(
        "SELECT id, small, huge, ratio, price, flag, day, moment, note, list, pair[2] AS p, t.map,"
            + " t.struct FROM t WHERE id % 97 < 2 ORDER BY id",
        ROWS);
    assertAgrees("SELECT note, max(t.struct.b) AS b, count(*) AS c FROM t GROUP BY note", ROWS);
  }

  /** As pandas writes by default, a block of LZ4 refers to those before it. */
  @Test
  void readsLinkedBlocksOfLz4() throws Exception {
    var linked = new FramedLZ4CompressorOutputStream.Parameters(BlockSize.K64, false, false, true);
    CompressionCodec codec =
        new AbstractCompressionCodec() {
          @Override
          protected ArrowBuf doCompress(BufferAllocator allocator, ArrowBuf plain) {
            byte[] bytes = new byte[(int) plain.writerIndex()];
            plain.getBytes(0, bytes);
            ByteArrayOutputStream frame = new ByteArrayOutputStream();
            try (var out = new FramedLZ4CompressorOutputStream(frame, linked)) {
              out.write(bytes);
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
            ArrowBuf stored = allocator.buffer(Long.BYTES + frame.size());
            stored.writerIndex(Long.BYTES).writeBytes(frame.toByteArray());
            return stored;
          }

          @Override
          protected ArrowBuf doDecompress(BufferAllocator allocator, ArrowBuf stored) {
            throw new UnsupportedOperationException();
          }

          @Override
          public CompressionUtil.CodecType getCodecType() {
            return CompressionUtil.CodecType.LZ4_FRAME;
          }
        };
    try (var allocator = new RootAllocator();
        var numbers = new BigIntVector("n", allocator);
        var file = Files.newByteChannel(place("t.arrows"), CREATE_NEW, WRITE)) {
      IntStream.range(0, 20_000).forEach(row -> numbers.setSafe(row, row % 10));
      numbers.setValueCount(20_000);
      VectorSchemaRoot batch = VectorSchemaRoot.of(numbers);
      WriteChannel out = new WriteChannel(file);
      MessageSerializer.serialize(out, batch.getSchema());
      try (var stored = new VectorUnloader(batch, true, codec, true).getRecordBatch()) {
        MessageSerializer.serialize(out, stored);
      }
    }

    assertThat(rows("SELECT sum(n) FROM t")).containsExactly("90000");
  }

  @Test
  void decodesADictionary() throws Exception {
    DuckDb.execute(duckdb, "CREATE TYPE kind AS ENUM ('b', 'é')");
    String rows = "SELECT i AS id, ['b', 'é', NULL][i % 3 + 1]::kind AS kind FROM range(5000) r(i)";
    writeArrow("t.arrow", rows, 2000);

    assertAgrees(
        "SELECT kind, sum(id) AS s FROM t GROUP BY kind",
        "SELECT id, kind::TEXT AS kind FROM (" + rows + ")");
  }

  @Test
  void aColumnOfAnotherTypeFailsOnlyWhatReadsIt() throws Exception {
    writeArrow("t.arrow", "SELECT union_value(n := 1) AS u, 7 AS after", 10);

    assertThat(rows("SELECT after FROM t")).containsExactly("7");
    assertFails("SELECT u FROM t", ErrorCode.UNSUPPORTED, "Union");
  }

  @Test
  void aFileThatIsCutShortFails() throws Exception {
    for (String name : List.of("t.arrow", "u.arrows")) {
      Path file = writeArrow(name, "FROM range(1000)", 1000);
      Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 4000));

      assertFails("SELECT * FROM " + name.charAt(0), ErrorCode.UNREADABLE_FILE, name, "incomplete");
    }
  }

  private Path writeArrow(String name, String select, int batchRows) throws Exception {
    try (var allocator = new RootAllocator();
        var statement = duckdb.createStatement();
        var result = (DuckDBResultSet) statement.executeQuery(select);
        var reader = (ArrowReader) result.arrowExportStream(allocator, batchRows);
        var file = Files.newByteChannel(place(name), CREATE_NEW, WRITE)) {
      reader.loadNextBatch();
      try (ArrowWriter writer =
          name.endsWith(".arrows")
              ? new ArrowStreamWriter(reader.getVectorSchemaRoot(), reader, file)
              : new ArrowFileWriter(reader.getVectorSchemaRoot(), reader, file)) {
        do {
          writer.writeBatch();
        } while (reader.loadNextBatch());
      }
    }
    return place(name);
  }
}
