package dev.narrows.server.session;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.Command;
import dev.narrows.translator.sql.Namespace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes and drops a session's tables and views. Nothing here touches a user's files. */
record Changes(Session session) {
  /** A view's text, and the tree that each query parses from it. */
  private static final long BYTES_PER_CHARACTER = 4;

  Action actionOf(Command.Change change, Request request) {
    return switch (change) {
      case Command.Set(String name, Optional<String> value) ->
          Report.ofEffect(_ -> session.settings().set(name, value));
      case Command.Drop drop -> Report.ofEffect(_ -> drop(drop));
      case Command.Create create when create.kind() == Command.Kind.VIEW -> {
        String name = temporaryName(create);
        yield Report.ofEffect(_ -> createView(name, create, session.temporary()));
      }
      case Command.Create create ->
          new TableCreation(this, temporaryName(create), create, request.withQuery(create.query()));
    };
  }

  void createShared(Command.Create create) {
    String name = nameIn(Namespace.PUBLIC, create.name());
    if (session.shared().engine().tableNames().stream().anyMatch(name::equalsIgnoreCase)) {
      throw new QueryException(
          ErrorCode.NAME_TAKEN, "There is a table " + name + ". Give the view another name.");
    }
    createView(name, create, session.shared().sharedViews());
  }

  /** Returns the number of rows that were stored. */
  long store(String name, ArrowRows rows, WhenPresent whenPresent) {
    if (!session.temporary().admits(name, Command.Kind.TABLE, whenPresent)) {
      return 0;
    }
    requireUsable(name, rows.fields().stream().map(Field::name).toList());
    InputTable table = session.shared().engine().store(name, rows);
    long count = table.rowCount();
    session.temporary().put(Definition.Rows.of(table), whenPresent);
    return count;
  }

  /** The query's columns, of which the first have the names that the statement gives. */
  static List<Field> renamed(List<Field> fields, List<String> names) {
    if (names.size() > fields.size()) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "%d column names are given for %d columns".formatted(names.size(), fields.size()));
    }
    List<Field> renamed = new ArrayList<>(fields);
    for (int index = 0; index < names.size(); index++) {
      renamed.set(index, new Field(names.get(index), fields.get(index).type()));
    }
    return renamed;
  }

  private void createView(String name, Command.Create create, Definitions home) {
    WhenPresent whenPresent = WhenPresent.of(create.ifPresent());
    if (!home.admits(name, Command.Kind.VIEW, whenPresent)) {
      return;
    }
    CatalogEntry.View view;
    try (Lookup tables = new Lookup(session)) {
      List<Field> fields = tables.prepare(Request.of(new Statement.Sql(create.query()))).fields();
      requireUsable(name, renamed(fields, create.columns()).stream().map(Field::name).toList());
      view = new CatalogEntry.View(name, create.query(), create.columns(), tables.fullNames());
    }
    Namespace schema = home.equals(session.temporary()) ? Namespace.TEMP : Namespace.PUBLIC;
    for (List<String> read : view.fullNames().values()) {
      if (read.getFirst().equals(schema.sqlName()) && read.getLast().equalsIgnoreCase(name)) {
        throw new QueryException(
            ErrorCode.INVALID_REQUEST, "The view " + name + " would read itself");
      }
    }
    home.put(new Definition.View(view, memoryFor(view), new AtomicInteger(1)), whenPresent);
  }

  private MemoryBudget memoryFor(CatalogEntry.View view) {
    MemoryBudget memory = session.shared().engine().newBudget("the view " + view.name());
    try {
      memory.reserve(BYTES_PER_CHARACTER * view.query().length());
      return memory;
    } catch (QueryException failure) {
      memory.close();
      throw failure;
    }
  }

  private void drop(Command.Drop drop) {
    String name = nameIn(Namespace.TEMP, drop.name());
    if (!session.temporary().drop(name, drop.kind()) && !drop.mayBeMissing()) {
      throw new QueryException(
          ErrorCode.TABLE_NOT_FOUND,
          "This session has no temporary table or view %s, and nothing else is ever dropped"
              .formatted(name));
    }
  }

  private static String temporaryName(Command.Create create) {
    if (!create.temporary() && create.name().size() == 1) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "Narrows never writes to your data, so write CREATE TEMP " + create.kind());
    }
    return nameIn(Namespace.TEMP, create.name());
  }

  private static String nameIn(Namespace schema, List<String> parts) {
    if (parts.size() > 1
        && TableName.ifQualified(parts).filter(name -> name.schema() == schema).isEmpty()) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "%s is not in the schema %s, and no other can be changed here"
              .formatted(String.join(".", parts), schema.sqlName()));
    }
    return parts.getLast();
  }

  private static void requireUsable(String table, List<String> columns) {
    if (table.isEmpty() || columns.isEmpty()) {
      throw new QueryException(ErrorCode.INVALID_REQUEST, "A table needs a name and a column");
    }
    Set<String> seen = new HashSet<>();
    for (String column : columns) {
      if (!seen.add(column)) {
        throw new QueryException(
            ErrorCode.AMBIGUOUS_NAME,
            "%s would have two columns named %s. Rename one.".formatted(table, column));
      }
    }
  }
}
