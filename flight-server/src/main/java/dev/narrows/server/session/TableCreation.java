package dev.narrows.server.session;

import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.Command;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** CREATE TEMP TABLE AS: a query's rows go into a table of its session. */
record TableCreation(Changes changes, String name, Command.Create create, Request query)
    implements Action {
  @Override
  public Schema schema() {
    return new Schema(List.of());
  }

  @Override
  public List<Field> parameters() {
    return new Selection(changes.session(), query).parameters();
  }

  @Override
  public Rows run(Query run, Consumer<Schema> check, BufferAllocator allocator) {
    WhenPresent whenPresent = WhenPresent.of(create.ifPresent());
    if (changes.session().temporary().admits(name, Command.Kind.TABLE, whenPresent)) {
      try (Lookup tables = new Lookup(changes.session())) {
        PreparedQuery prepared = tables.prepare(query);
        List<Field> fields = Changes.renamed(prepared.fields(), create.columns());
        try (QueryResult result = run.watch(prepared.execute(allocator))) {
          ArrowRows rows = ArrowRows.of(fields, result.batch(), result::next);
          run.count(changes.store(name, rows, whenPresent));
        }
      }
    }
    return Rows.listed(schema(), List.of(), allocator);
  }
}
