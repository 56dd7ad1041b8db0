package dev.narrows.server.session;

import dev.narrows.executor.Analysis;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.translator.sql.Command;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** EXPLAIN: a row for each line of a query's plan, or of what running it has shown. */
record Explanation(Session session, Request request, Command.Detail detail) implements Action {
  private static final Schema SCHEMA = ArrowTypes.schema(List.of(new Field("plan", Type.STRING)));

  @Override
  public Schema schema() {
    return SCHEMA;
  }

  @Override
  public List<Field> parameters() {
    return new Selection(session, request).parameters();
  }

  @Override
  public Rows run(Query query, Consumer<Schema> check, BufferAllocator allocator) {
    try (Lookup tables = new Lookup(session)) {
      PreparedQuery prepared = tables.prepare(request);
      String text =
          switch (detail) {
            case PLAN -> prepared.explain();
            case ANALYSIS -> analyze(prepared, query, allocator).text();
            case ANALYSIS_PAGE -> analyze(prepared, query, allocator).html();
          };
      return Rows.listed(SCHEMA, text.lines().map(List::of).toList(), allocator);
    }
  }

  private static Analysis analyze(PreparedQuery prepared, Query query, BufferAllocator allocator) {
    try (QueryResult result = query.watch(prepared.profiled().execute(allocator))) {
      while (result.next()) {
        result.batch().clear();
      }
      return result.analysis();
    }
  }
}
