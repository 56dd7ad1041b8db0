package dev.narrows.server;

import static dev.narrows.executor.error.ErrorCode.INVALID_PLAN;
import static dev.narrows.executor.error.ErrorCode.INVALID_VALUE;
import static dev.narrows.executor.error.ErrorCode.TABLE_NOT_FOUND;
import static dev.narrows.executor.error.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.Snapshot;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Plan;
import io.substrait.proto.ReadRel;
import io.substrait.proto.ReadRel.LocalFiles.FileOrFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamingFilesTest extends TableFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT a.x FROM 'a.parquet' | 1
          SELECT f.x + g.y FROM 'a.parquet' f, 'it''s.parquet' AS g(y) | 3
          SELECT count(*) FROM 'a.parquet', './a.parquet' | 1
          SELECT count(*) FROM ('a.parquet' JOIN '*.parquet' b USING (x)), 'it*' | 1
          SELECT x FROM '*.parquet' o WHERE EXISTS (SELECT 1 FROM 'a.parquet' i WHERE i.x < o.x) | 2
          WITH w AS (SELECT x FROM 'a.parquet') SELECT max(x) FROM w GROUP BY x, x | 1
          SELECT 'a' IS DISTINCT FROM 'b' FROM 'a.parquet' WHERE 'c' IN ('b', 'c') | true
          SELECT trim('x' FROM 'xax') FROM a JOIN a b ON 'a' IS DISTINCT FROM 'b' | a
          SELECT count(*) FROM (VALUES ('p'), ('q')) v, 'a.parquet' | 2
          """)
  void aStringNamesFilesWhereATableStands(String sql, String expected) throws Exception {
    write("a.parquet", "SELECT 1 AS x");
    write("it's.parquet", "SELECT 2 AS x");
    assertThat(rows(sql)).containsExactly(expected);
  }

  @Test
  void aGlobFollowsItsFiles() throws Exception {
    String query = "SELECT * FROM '*.parquet'";
    assertFails(query, TABLE_NOT_FOUND, "*.parquet");
    Path first = write("a.parquet", "SELECT 1 AS x");
    assertThat(rows(query)).containsExactly("1");
    write("b.parquet", "SELECT 2 AS x, 3 AS y");
    assertThat(rows(query)).containsExactly("1,null", "2,3");
    Files.delete(first);
    assertThat(rows(query)).containsExactly("2,3");
  }

  @Test
  void aSnapshotListsFilesOnceAndARunListsThemAgain() throws Exception {
    write("t/a.parquet", "SELECT 1 AS x");
    byte[] plan = engine.plan(new Statement.Sql("SELECT x FROM T")).toByteArray();
    Snapshot snapshot = engine.engine().snapshot();
    snapshot.tableSchema("T");
    write("t/b.parquet", "SELECT 2 AS x");
    assertThat(answer(snapshot.prepareForNow(plan)).rows()).hasSize(1);
    assertThat(answer(snapshot.prepare(plan)).rows()).hasSize(2);
  }

  @Test
  void readsEveryKindOfLocalFiles() throws Exception {
    write("t.parquet", "SELECT 1 AS x");
    Path spaced = write("a b/c%20d.parquet", "SELECT 2 AS x");
    assertThat(
            rows(
                plan(
                    item().setUriFile(spaced.toUri().toString()),
                    item().setUriPath("t.parquet"),
                    item().setUriFolder("file://localhost" + data + "/a%20b"),
                    item().setUriPathGlob("file:" + data + "/t.*"),
                    item().setUriFile("a b/c%20d.parquet"))))
        .containsExactly("2", "1", "2", "1", "2");
    assertFails(plan(item().setUriFile("t.*")), TABLE_NOT_FOUND);
    assertFails(plan(item().setUriFile("gs://bucket/t")), UNSUPPORTED, "'gs'");
    assertFails(plan(item().setUriFile("file://other/t")), UNSUPPORTED, "'other'");
    assertFails(plan(item().setUriFile("")), INVALID_VALUE, "empty");
    assertFails(plan(), INVALID_PLAN, "no items");
  }

  @Test
  void aRangeHasTheRowGroupsWhoseMiddleItHolds() throws Exception {
    Path file = write("t.parquet", "SELECT range AS x FROM range(6144)", ", ROW_GROUP_SIZE 2048");
    String middles =
        """
        SELECT coalesce(dictionary_page_offset, data_page_offset) + total_compressed_size / 2
        FROM parquet_metadata(%s) WHERE row_group_id = 1
        """
            .formatted(DuckDb.literal(file));
    Answer answer = Answer.query(duckdb, middles);
    long middle = Long.parseLong(String.valueOf(answer.rows().getFirst().values().getFirst()));
    assertThat(rows(plan(range(0, middle)))).hasSize(2048).startsWith("0");
    assertThat(rows(plan(range(middle, 1)))).hasSize(2048).startsWith("2048");
    assertThat(rows(plan(range(middle + 1, 0)))).hasSize(2048).startsWith("4096");
    assertThat(rows(plan(range(0, 5), range(5, Files.size(file))))).hasSize(6144);
    assertThat(rows(plan(range(-1, -1)))).isEmpty();
  }

  private static FileOrFiles.Builder item() {
    return FileOrFiles.newBuilder().setParquet(FileOrFiles.ParquetReadOptions.getDefaultInstance());
  }

  private static FileOrFiles.Builder range(long start, long length) {
    return item().setUriFile("t.parquet").setStart(start).setLength(length);
  }

  /** Reads the column x, in the type that it has in the table t. */
  private Statement plan(FileOrFiles.Builder... items) {
    Plan.Builder plan = Plan.newBuilder();
    ReadRel.Builder read =
        plan.addRelationsBuilder()
            .getRootBuilder()
            .addNames("x")
            .getInputBuilder()
            .getReadBuilder();
    read.setBaseSchema(engine.engine().substraitSchema("t")).getLocalFilesBuilder();
    List.of(items).forEach(read.getLocalFilesBuilder()::addItems);
    return new Statement.Substrait(plan.build().toByteString());
  }
}
