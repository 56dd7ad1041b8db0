package dev.narrows.server.session;

import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.Command;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** What a statement does, and the columns that it gives. */
interface Action {
  static Action of(Request request, Session session) {
    return switch (request.command().orElse(null)) {
      case null -> new Selection(session, request);
      case Command.Query _ -> new Selection(session, request);
      case Command.Explain(String query, Command.Detail detail) ->
          new Explanation(session, request.withQuery(query), detail);
      case Command.Describe(String query) -> description(session, request.withQuery(query));
      case Command.ShowTables _ ->
          new Report(List.of("table_name", "table_schema", "table_type"), _ -> tables(session));
      case Command.ShowSetting(String name) ->
          new Report(List.of(name), _ -> List.of(List.of(session.settings().get(name))));
      case Command.CancelQuery(long id) ->
          Report.ofEffect(_ -> session.shared().history().cancel(id, session.user()));
      case Command.Change change -> new Changes(session).actionOf(change, request);
    };
  }

  Schema schema();

  /** Those that it has whatever values the request gave. */
  default List<Field> parameters() {
    return List.of();
  }

  /** The check is for columns that may have changed since they were described. */
  Rows run(Query query, Consumer<Schema> check, BufferAllocator allocator);

  private static Action description(Session session, Request query) {
    return new Report(
        List.of("column_name", "data_type"),
        _ ->
            new Selection(session, query)
                .schema().getFields().stream()
                    .map(column -> List.of(column.getName(), ColumnType.fullName(column)))
                    .toList());
  }

  private static List<List<String>> tables(Session session) {
    return session.listing().tables().stream()
        .filter(table -> table.kind() != Listing.Kind.SYSTEM_TABLE)
        .map(
            table ->
                List.of(table.name().name(), table.name().schema().sqlName(), table.kind().label()))
        .toList();
  }
}
