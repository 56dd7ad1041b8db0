package dev.narrows.conformance.plans;

import com.google.gson.JsonObject;
import dev.narrows.conformance.suite.Case;
import dev.narrows.conformance.suite.JsonLines;
import dev.narrows.conformance.suite.Server;
import dev.narrows.conformance.suite.SuiteFormat;
import dev.narrows.conformance.suite.Verdict;
import dev.narrows.fixtures.oracle.Answer;
import dev.narrows.fixtures.oracle.DuckDb;
import dev.narrows.fixtures.oracle.RowOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Plans that other projects made of some SQL. Each line of a {@code .jsonl} file gives a plan's
 * {@code name}, its {@code sql} and its set of {@code tables}. Beside that file, {@code plans/} has
 * the plan as protobuf, as JSON or as both, and {@code tables/} a folder for each set. The right
 * answer is DuckDB's to the SQL.
 */
public final class ForeignPlans implements SuiteFormat {
  private final boolean binaryOnly;
  private final Map<Path, Connection> oracles = new HashMap<>();

  public ForeignPlans(boolean binaryOnly) {
    this.binaryOnly = binaryOnly;
  }

  @Override
  public boolean recognizes(Path file) throws IOException {
    return JsonLines.keys(file).containsAll(List.of("name", "tables", "sql"));
  }

  @Override
  public Stream<Case> cases(List<Path> files) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Path file : files) {
      for (JsonObject line : JsonLines.read(file)) {
        String name = JsonLines.text(line, "name");
        String sql = JsonLines.text(line, "sql");
        Path plan = file.resolveSibling("plans").resolve(name);
        Path tables = file.resolveSibling("tables").resolve(JsonLines.text(line, "tables"));
        String area = name.replaceFirst("\\..*", "");
        cases.add(
            new Case("foreign-plans", area, name, server -> check(server, plan, sql, tables)));
      }
    }
    return cases.stream();
  }

  private Verdict check(Server server, Path plan, String sql, Path tables)
      throws IOException, SQLException {
    Map<String, byte[]> forms = forms(plan, new TableFiles(tables));
    Connection duckDb = oracle(tables);
    Answer expected;
    try {
      // A second query on a connection would end the first.
      synchronized (this) {
        expected = Answer.query(duckDb, sql);
      }
    } catch (SQLException rejection) {
      return new Verdict.Skipped("DuckDB does not accept the SQL: " + rejection.getMessage());
    }
    RowOrder order = RowOrder.of(sql, expected.columnNames());
    Verdict verdict = new Verdict.Passed();
    for (Map.Entry<String, byte[]> form : forms.entrySet()) {
      verdict =
          verdict.and(
              () ->
                  server
                      .runPlan(form.getValue())
                      .expectRows(expected.rows(), order)
                      .in(form.getKey()));
    }
    return verdict;
  }

  private Map<String, byte[]> forms(Path plan, TableFiles tables) throws IOException {
    Path binary = Path.of(plan + ".pb");
    Path json = Path.of(plan + ".json");
    Map<String, byte[]> forms = new LinkedHashMap<>();
    if (Files.exists(binary)) {
      forms.put("as protobuf", tables.intoBinary(Files.readAllBytes(binary)));
    }
    if (Files.exists(json) && !binaryOnly) {
      forms.put("as JSON", tables.intoJson(Files.readString(json)));
    }
    if (forms.isEmpty()) {
      throw new IOException("There is no " + binary);
    }
    return forms;
  }

  private synchronized Connection oracle(Path tables) throws IOException, SQLException {
    Connection duckDb = oracles.get(tables);
    if (duckDb == null) {
      duckDb = DuckDb.inMemory();
      oracles.put(tables, duckDb);
      // With more threads, its choice among values that tie changes from run to run.
      DuckDb.execute(duckDb, "SET threads = 1");
      DuckDb.createViews(duckDb, tables);
    }
    return duckDb;
  }

  @Override
  public synchronized void close() throws SQLException {
    for (Connection duckDb : oracles.values()) {
      duckDb.close();
    }
  }
}
