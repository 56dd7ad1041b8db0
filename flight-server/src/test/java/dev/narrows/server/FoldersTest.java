package dev.narrows.server;

import static dev.narrows.executor.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.narrows.executor.error.ErrorCode.OUT_OF_MEMORY;
import static dev.narrows.executor.error.ErrorCode.TABLE_NOT_FOUND;
import static dev.narrows.executor.error.ErrorCode.UNREADABLE_FILE;
import static dev.narrows.executor.error.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldersTest extends TableFixture {
  @Test
  void passesOverMarkersNotesAndUnfinishedFiles() throws Exception {
    write("t/a.parquet", "SELECT 1 AS x");
    write("t/b/000000_0", "SELECT 2 AS x");
    write("t/c.snappy", "SELECT 3 AS x");
    for (String name :
        List.of("_temporary/0/p.parquet", ".staging/p.parquet", "_metadata", "d.parquet.tmp")) {
      write("t/" + name, "SELECT 9 AS x");
    }
    for (String name : List.of("_SUCCESS", ".a.parquet.crc", "README", "notes.txt")) {
      text("t/" + name, "some words");
    }
    text("t/b/000001_0", "");
    assertThat(rows("SELECT x FROM t")).containsExactly("1", "2", "3");
    assertThat(rows("SELECT x FROM 't/*'")).containsExactly("1", "2", "3");
    assertThat(rows("SELECT x FROM 't/**/*.parquet'")).containsExactly("1");
    assertThat(rows("SELECT x FROM 't/_temp*/0'")).containsExactly("9");
  }

  @Test
  void refusesWhatMayBeDataButCannotBeRead() throws Exception {
    write("t/a.parquet", "SELECT 1 AS x");
    Path other = text("t/more.xls", "x\n2\n");
    assertFails("SELECT x FROM t", UNSUPPORTED, "more.xls", "its format");
    assertThat(rows("SELECT x FROM 't/*.parquet'")).containsExactly("1");
    Files.delete(other);
    link("t/b.parquet", "gone.parquet");
    assertFails("SELECT x FROM t", UNREADABLE_FILE, "b.parquet", "leads to no file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t/a?.parquet | 1 2
          t/*[2-9].parquet | 2
          t/[!a]*.parquet | 3
          t/{a1,x/y/c}.parquet | 1 4
          t/{a{1,2},a1,none}.parquet | 1 2
          t/**/c.parquet | 4
          t/**/**/*.parquet | 1 2 3 4 5
          t/** | 1 2 3 4 5
          t/*/y/../../a1.parquet | 1
          t/b[1].parquet | 3
          t/z{a,b}/*.parquet | 5
          ./t//x/ | 4
          """)
  void globs(String glob, String expected) throws Exception {
    List<String> names = List.of("a1", "a2", "b[1]", "x/y/c", "z{a,b}/d");
    for (int index = 0; index < names.size(); index++) {
      write("t/" + names.get(index) + ".parquet", "SELECT " + (index + 1) + " AS x");
    }
    assertThat(rows("SELECT x FROM '" + glob + "'")).containsExactly(expected.split(" "));
  }

  @Test
  void costlyGlobsEnd() throws Exception {
    write("a".repeat(200) + ".parquet", "SELECT 1 AS x");
    assertFails("SELECT x FROM '" + "*a".repeat(100) + "b'", TABLE_NOT_FOUND);
    assertFails("SELECT x FROM '" + "{a,b}".repeat(40) + "'", LIMIT_EXCEEDED, "braces");
    assertFails("SELECT x FROM '" + "a/".repeat(3000) + "'", LIMIT_EXCEEDED, "4096");
  }

  @Test
  void linkLoopsEnd() throws Exception {
    write("t/a/f.parquet", "SELECT 1 AS x");
    link("t/a/back", "..");
    link("t/a/here", ".");
    assertThat(rows("SELECT x FROM t")).containsExactly("1");
    assertThat(rows("SELECT x FROM 't/**/*.parquet'")).containsExactly("1");
    link("one.parquet", "two.parquet");
    link("two.parquet", "one.parquet");
    assertFails("SELECT x FROM one", UNREADABLE_FILE, "one.parquet");
  }

  @Test
  void opensOnlyRegularFiles() {
    restart(DataSources.NONE.unrestricted(), SETTINGS);
    assertFails("SELECT * FROM '/dev/null'", UNREADABLE_FILE, "not a regular file");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, Delta Lake",
    ".hoodie/hoodie.properties, Hudi",
    "metadata/00001-abc.metadata.json, Iceberg",
    "_spark_metadata/0, streaming"
  })
  void refusesTablesWithLogsHoweverTheyAreReached(String log, String name) throws Exception {
    write("lake/t/k=1/f.parquet", "SELECT 1 AS x");
    write("lake/plain.parquet", "SELECT 2 AS x");
    write("elsewhere/f.parquet", "SELECT 3 AS x");
    link("file.parquet", "lake/t/k=1/f.parquet");
    link("part", "lake/t/k=1");
    link("lake/t/k=2", "../../elsewhere");
    assertThat(rows("SELECT x FROM file")).containsExactly("1");

    text("lake/t/" + log, "{}");
    for (String table :
        List.of(
            "lake",
            "file",
            "part",
            "'lake/t'",
            "'lake/t/k=1'",
            "'lake/t/k=2'",
            "'lake/t/k=1/f.parquet'",
            "'lake/**/*.parquet'",
            "'lake/*/*/f.parquet'")) {
      // A Delta table's own folder is read, and this log is none.
      boolean isRead = table.equals("'lake/t'") && name.contains("Delta");
      assertFails("SELECT x FROM " + table, isRead ? UNREADABLE_FILE : UNSUPPORTED, name);
    }
    assertThat(rows("SELECT x FROM 'lake/*.parquet'")).containsExactly("2");
    restart(DataSources.of(data.resolve("lake/t/k=1")), SETTINGS);
    assertFails("SELECT x FROM f", UNSUPPORTED, name);
  }

  @Test
  void footersStayWithinTheirShareOfMemory() throws Exception {
    Path file = write("t/0/f.parquet", "SELECT 1 AS x");
    for (int folder = 1; folder < 40; folder++) {
      Path parent = Files.createDirectory(data.resolve("t/" + folder));
      for (int copy = 0; copy < 50; copy++) {
        Files.copy(file, parent.resolve(copy + ".parquet"));
      }
    }
    restart(DataSources.of(data), EngineSettings.forMemory(2 << 20).withThreads(1));
    assertFails("SELECT sum(x) FROM t", OUT_OF_MEMORY, "footers");
    for (int folder = 1; folder < 40; folder++) {
      assertThat(rows("SELECT sum(x) FROM 't/" + folder + "'")).containsExactly("50");
    }
  }

  @Test
  void anUnknownTableIsPlacedAndTheNearestIsSuggested() throws Exception {
    write("orders.parquet", "SELECT 1 AS x");
    assertFails(
        "SELECT x\nFROM order_s o", TABLE_NOT_FOUND, "did you mean orders? (line 2, column 6)");
    assertFails(
        "WITH totals AS (SELECT 1) SELECT * FROM total", TABLE_NOT_FOUND, "did you mean totals?");
  }
}
