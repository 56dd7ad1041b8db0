package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.Answers;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.oracle.Row;
import dev.narrows.fixtures.oracle.RowOrder;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An engine on a data directory that has a neighbour, and DuckDB to write files and judge. */
@Timeout(120)
abstract class TableFixture {
  static final EngineSettings SETTINGS = EngineSettings.forMemory(128 << 20).withThreads(2);

  @TempDir Path root;
  Path data;
  Connection duckdb;
  SqlEngine engine;

  @BeforeEach
  void start() throws IOException, SQLException {
    data = Files.createDirectory(root.resolve("data"));
    duckdb = DuckDb.inMemory();
    engine = new SqlEngine(data, SETTINGS);
  }

  @AfterEach
  void stop() throws SQLException {
    assertThat(engine.engine().reservedBytes()).isZero();
    engine.close();
    duckdb.close();
  }

  void restart(DataSources sources, EngineSettings settings) {
    engine.close();
    engine = new SqlEngine(sources, settings);
  }

  Path write(String name, String select) throws IOException, SQLException {
    return write(name, select, "");
  }

  Path write(String name, String select, String options) throws IOException, SQLException {
    Path file = place(name);
    DuckDb.execute(
        duckdb,
        "COPY (%s) TO %s (FORMAT parquet %s)".formatted(select, DuckDb.literal(file), options));
    return file;
  }

  Path text(String name, String text) throws IOException {
    return Files.writeString(place(name), text);
  }

  /** Has DuckDB write a file in the format that its name and the options say. */
  Path export(String name, String select, String options) throws IOException, SQLException {
    Path file = place(name);
    DuckDb.execute(duckdb, "COPY (%s) TO %s %s".formatted(select, DuckDb.literal(file), options));
    return file;
  }

  Path link(String name, String target) throws IOException {
    return Files.createSymbolicLink(place(name), Path.of(target));
  }

  static void damageFirstPage(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 20, (byte) -1);
    Files.write(file, bytes);
  }

  /** Each row, with its values joined by commas. */
  List<String> rows(String sql) {
    return rows(new Statement.Sql(sql));
  }

  List<String> rows(Statement statement) {
    return answer(engine.prepare(statement)).rows().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining(",")))
        .toList();
  }

  List<String> columns(String sql) {
    return engine.prepare(sql).schema().getFields().stream().map(Field::toString).toList();
  }

  /** Compares a query of the folder {@code t} with DuckDB's, both from the files and the cache. */
  void assertAgrees(String sql) throws SQLException {
    assertAgrees(
        sql,
        "FROM read_parquet(%s, union_by_name = true)"
            .formatted(DuckDb.literal(data.resolve("t/**/*.parquet"))));
  }

  /** Likewise, where DuckDB's {@code t} is the given query. */
  void assertAgrees(String sql, String table) throws SQLException {
    DuckDb.execute(duckdb, "CREATE OR REPLACE VIEW t AS " + table);
    Answer expected = Answer.query(duckdb, sql);
    for (int run = 0; run < 2; run++) {
      Answer actual = answer(engine.prepare(sql));
      assertThat(actual.columnNames()).isEqualTo(expected.columnNames());
      assertThat(
              Answers.difference(
                  expected.rows().iterator(),
                  actual.rows().iterator(),
                  RowOrder.of(sql, expected.columnNames())))
          .as(sql)
          .isEmpty();
    }
  }

  String assertFails(String sql, ErrorCode code, String... words) {
    return assertFails(new Statement.Sql(sql), code, words);
  }

  /** Returns the message. */
  String assertFails(Statement statement, ErrorCode code, String... words) {
    QueryException failure =
        Assertions.catchThrowableOfType(QueryException.class, () -> rows(statement));
    assertThat(failure).as("%s", statement).isNotNull();
    assertThat(failure.code()).as("%s: %s", statement, failure).isEqualTo(code);
    List.of(words).forEach(word -> assertThat(failure).hasMessageContaining(word));
    return failure.getMessage();
  }

  static Answer answer(PreparedQuery query) {
    try (var allocator = new RootAllocator();
        QueryResult result = query.execute(allocator)) {
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        rows.addAll(Row.allOf(result.batch()));
      }
      return new Answer(query.schema().getFields().stream().map(Field::getName).toList(), rows);
    }
  }

  Path place(String name) throws IOException {
    Path file = data.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return file;
  }
}
