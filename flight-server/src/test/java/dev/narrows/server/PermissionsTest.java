package dev.narrows.server;

import static dev.narrows.executor.error.ErrorCode.PERMISSION_DENIED;
import static dev.narrows.executor.error.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.session.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionsTest extends TableFixture {
  @BeforeEach
  void writeFiles() throws Exception {
    write("t.parquet", "SELECT 1 AS x");
    write("../hidden/there.parquet", "SELECT 2 AS x");
    write("../data-2/there.parquet", "SELECT 3 AS x");
  }

  @Test
  void readsInsideByAnyWay() throws Exception {
    link("../door", "data");
    for (String path :
        List.of(
            "t.parquet",
            "../data/t.parquet",
            data + "/*.parquet",
            root + "/door/t.parquet",
            data.resolve("t.parquet").toUri().toString())) {
      assertThat(rows(query(path))).containsExactly("1");
    }
    assertFails(query("absent.parquet"), TABLE_NOT_FOUND, "absent.parquet");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../hidden/there.parquet",
        "../data-2/there.parquet",
        "../hidden",
        "../hidden/*.parquet",
        "../*/t.parquet",
        "../**/there.parquet",
        "{t.parquet,../hidden/there.parquet}",
        "s*/../../hidden/there.parquet",
        "../hidden/../data/t.parquet",
        "../hidden/there.parquet/below",
        "file:%2E%2E/hidden/there.parquet",
        "sub/out/there.parquet",
        "sub/*/there.parquet",
        "sub/**",
        "sub"
      })
  void aRefusalIsTheSameWhetherOrNotTheFileExists(String path) throws Exception {
    link("sub/out", "../../hidden");
    String message = assertFails(query(path), PERMISSION_DENIED);
    assertThat(message).doesNotContain(root.toString());
    Files.move(root.resolve("hidden"), root.resolve("moved"));
    Files.move(root.resolve("data-2"), root.resolve("moved-2"));
    assertThat(assertFails(query(path), PERMISSION_DENIED)).isEqualTo(message);
  }

  @Test
  void aTableThatIsALinkOutsideNeedsToBeAllowed() throws Exception {
    link("u.parquet", "../hidden/there.parquet");
    link("v", "../hidden");
    link("w", "../absent");
    for (String table : List.of("u", "v", "w")) {
      assertThat(assertFails("SELECT x FROM " + table, PERMISSION_DENIED))
          .doesNotContain("hidden", "absent");
    }
    assertThat(engine.engine().tableNames()).containsExactly("t");
    restart(DataSources.of(data).allowing(root.resolve("hidden")), SETTINGS);
    assertThat(rows("SELECT u.x, v.x FROM u, v")).containsExactly("2,2");
    assertFails(query("../data-2/there.parquet"), PERMISSION_DENIED);
  }

  @Test
  void cachedPlansAreJudgedAgain() throws Exception {
    Path link = link("u.parquet", "t.parquet");
    List<Statement> statements = new ArrayList<>();
    for (String sql : List.of("SELECT x FROM u", query("u.parquet"), query("u*"))) {
      assertThat(rows(sql)).containsExactly("1");
      statements.add(new Statement.Sql(sql));
      statements.add(new Statement.Substrait(engine.plan(statements.getLast())));
    }
    Files.delete(link);
    link("u.parquet", "../hidden/there.parquet");
    statements.forEach(statement -> assertFails(statement, PERMISSION_DENIED));
  }

  @Test
  void aDeclaredTablePermitsItsOwnFilesOnly() throws Exception {
    write("../hidden/other.parquet", "SELECT 4 AS x");
    restart(
        DataSources.of(data)
            .withTable("Matched", root + "/hidden/th*.parquet")
            .withTable("t", root + "/data-2"),
        SETTINGS);
    assertThat(engine.engine().tableNames()).containsExactly("Matched", "t");
    assertThat(rows("SELECT * FROM matched, t")).containsExactly("2,3");
    assertThat(rows(query("../hidden/there.parquet"))).containsExactly("2");
    assertThat(rows(query("../data-2/*"))).containsExactly("3");
    assertFails(query("../hidden/other.parquet"), PERMISSION_DENIED);
    assertFails(query("../hidden/*"), PERMISSION_DENIED);
  }

  @Test
  void aDeclaredLocationStartsAtTheWorkingDirectory() {
    Path relative = Path.of("").toAbsolutePath().relativize(root.resolve("hidden"));
    restart(DataSources.NONE.withTable("u", relative + "/*.parquet"), SETTINGS);
    assertThat(rows("SELECT x FROM u")).containsExactly("2");
    assertFails(query(data + "/t.parquet"), PERMISSION_DENIED);
  }

  @Test
  void aBrokenLinkFailsNoOtherTable() throws Exception {
    link("u.parquet", "t.parquet/below");
    assertThat(rows("SELECT x FROM t")).containsExactly("1");
    assertFails("SELECT x FROM u", TABLE_NOT_FOUND, "u.parquet");
  }

  @Test
  void anUnrestrictedEngineStartsAtTheWorkingDirectory() {
    restart(DataSources.of(data).unrestricted(), SETTINGS);
    Path relative = Path.of("").toAbsolutePath().relativize(root.resolve("hidden"));
    assertThat(rows(query(relative + "/*"))).containsExactly("2");
    assertFails(query("t.parquet"), TABLE_NOT_FOUND);
  }

  private static String query(String path) {
    return "SELECT x FROM '" + path + "'";
  }
}
