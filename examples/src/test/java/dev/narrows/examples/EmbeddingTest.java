package dev.narrows.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.Narrows;
import dev.narrows.executor.error.QueryException;
import dev.narrows.fixtures.tpch.TpchGenerator;
import dev.narrows.server.session.Query;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  private static final String MINE =
      "SELECT * FROM (VALUES (3, 'three'), (0, 'none')) AS v(k, word)";

  @TempDir Path folder;

  @Test
  void theExampleJoinsItsOwnRowsWithAFile() throws Exception {
    Path tables = folder.resolve("tables");
    TpchGenerator.generate(0.001, tables);
    Path plan = folder.resolve("plan");
    Path stream = folder.resolve("mine.arrows");
    try (SqlEngine sql = new SqlEngine(tables, EngineSettings.forMemory(64 << 20));
        Session session = sql.newSession("");
        BufferAllocator allocator = new RootAllocator()) {
      session.update(Request.of(new Statement.Sql("CREATE TEMP TABLE mine AS " + MINE)), allocator);
      Statement join =
          new Statement.Sql(
              "SELECT word, r_name FROM mine JOIN region ON k = r_regionkey ORDER BY k");
      Files.write(plan, session.plan(join).toByteArray());
      try (Query rows = session.open(Request.of(new Statement.Sql(MINE)), allocator).start();
          var writer = new ArrowStreamWriter(rows.batch(), null, Files.newOutputStream(stream))) {
        while (rows.next()) {
          writer.writeBatch();
        }
      }
    }
    assertThat(Servers.outputOf(out -> EmbeddingExample.run(tables, plan, stream, out)))
        .containsExactly("word\tr_name", "none\tAFRICA", "three\tEUROPE");

    try (BufferAllocator allocator = new RootAllocator();
        Narrows withoutFiles = Narrows.open()) {
      assertThatThrownBy(() -> withoutFiles.run(Files.readAllBytes(plan), allocator))
          .isInstanceOf(QueryException.class)
          .hasMessageContaining("There is no table");
    }
  }
}
