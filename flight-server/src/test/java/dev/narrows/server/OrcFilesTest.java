package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** ORC's own writer writes rows that DuckDB can compute too. The connector's tests read Spark's. */
class OrcFilesTest extends TableFixture {
  private static final int ROW_COUNT = 150_000;
  private static final String ROWS =
      """
      SELECT i AS id, nullif('é' || i % 5, 'é0') AS kind, (i * 0.01)::DECIMAL(12, 2) AS price,
        DATE '1500-01-01' + i::INT AS day, TIMESTAMP '2020-01-01' + to_microseconds(i * 1001) AS moment,
        [i FOR j IN range(i % 3)] AS list, if(i % 4 = 0 OR i >= 100000, NULL, {'a': 7}) AS struct
      FROM range(150000) r(i)
      """;

  @ParameterizedTest
  @EnumSource(names = {"ZSTD", "SNAPPY", "ZLIB"})
  void givesTheRowsThatWereWritten(CompressionKind codec) throws Exception {
    writeOrc("t.orc", codec);

    assertAgrees("SELECT * FROM t WHERE id % 997 < 3 ORDER BY id", ROWS);
    assertAgrees("SELECT kind, sum(price) AS p, count(t.struct.a) AS a FROM t GROUP BY kind", ROWS);
    assertAgrees(
        "SELECT id FROM t WHERE id > 149990 AND kind = 'é3' AND day > DATE '1900-01-01'", ROWS);
  }

  @Test
  void aFileIsKnownByItsBytesAndFailsIfItIsCutShort() throws Exception {
    Path file = writeOrc("t/000000_0", CompressionKind.NONE);
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("150000");

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 4000));
    assertFails("SELECT * FROM t", ErrorCode.UNREADABLE_FILE, "000000_0");
  }

  private Path writeOrc(String name, CompressionKind codec) throws IOException {
    TypeDescription schema =
        TypeDescription.fromString(
            "struct<id:bigint,kind:string,price:decimal(12,2),day:date,moment:timestamp,"
                + "list:array<bigint>,struct:struct<a:int>>");
    Configuration settings = new Configuration(false);
    settings.setLong("orc.stripe.row.count", 100_000);
    settings.set("fs.file.impl", RawLocalFileSystem.class.getName());
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(settings)
            .setSchema(schema)
            .compress(codec)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    try (var writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(place(name).toUri()), options)) {
      for (int first = 0; first < ROW_COUNT; first += 1000) {
        VectorizedRowBatch batch = schema.createRowBatchV2();
        ((DateColumnVector) batch.cols[3]).setUsingProlepticCalendar(true);
        ((ListColumnVector) batch.cols[5]).child.ensureSize(2000, false);
        for (; batch.size < 1000; batch.size++) {
          fill(batch.cols, batch.size, first + batch.size);
        }
        writer.addRowBatch(batch);
      }
    }
    return place(name);
  }

  private static void fill(ColumnVector[] columns, int row, long id) {
    ((LongColumnVector) columns[0]).vector[row] = id;
    byte[] kind = ("é" + id % 5).getBytes(UTF_8);
    ((BytesColumnVector) columns[1]).setRef(row, kind, 0, kind.length);
    ((LongColumnVector) columns[2]).vector[row] = id;
    ((LongColumnVector) columns[3]).vector[row] = LocalDate.of(1500, 1, 1).toEpochDay() + id;
    Instant moment = Instant.parse("2020-01-01T00:00:00Z").plusNanos(id * 1_001_000);
    ((TimestampColumnVector) columns[4]).set(row, java.sql.Timestamp.from(moment));
    ListColumnVector lists = (ListColumnVector) columns[5];
    lists.offsets[row] = lists.childCount;
    lists.lengths[row] = id % 3;
    for (int element = 0; element < id % 3; element++) {
      ((LongColumnVector) lists.child).vector[lists.childCount++] = id;
    }
    ((LongColumnVector) ((StructColumnVector) columns[6]).fields[0]).vector[row] = 7;
    columns[1].noNulls = false;
    columns[1].isNull[row] = id % 5 == 0;
    columns[6].noNulls = false;
    columns[6].isNull[row] = id % 4 == 0 || id >= 100_000;
  }
}
