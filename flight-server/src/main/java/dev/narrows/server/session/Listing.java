package dev.narrows.server.session;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.Namespace;
import dev.narrows.translator.sql.SqlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;

/** The tables and views that a session can read, for clients that browse. */
public final class Listing {
  /** In the order of their labels. */
  public enum Kind {
    LOCAL_TEMPORARY,
    SYSTEM_TABLE,
    TABLE,
    VIEW;

    /** As JDBC names it. */
    public String label() {
      return name().replace('_', ' ');
    }
  }

  public record Entry(TableName name, Kind kind) {}

  private final Session session;

  Listing(Session session) {
    this.session = session;
  }

  /** By schema and name. No file is opened. */
  public List<Entry> tables() {
    List<Entry> tables = new ArrayList<>();
    Definitions sharedViews = session.shared().sharedViews();
    for (String name : session.shared().engine().tableNames()) {
      if (!sharedViews.has(name)) {
        tables.add(new Entry(new TableName(Namespace.PUBLIC, name), Kind.TABLE));
      }
    }
    sharedViews.all().forEach(view -> tables.add(entryOf(Namespace.PUBLIC, view)));
    session.temporary().all().forEach(own -> tables.add(entryOf(Namespace.TEMP, own)));
    for (SystemTable table : SystemTable.values()) {
      tables.add(new Entry(table.tableName(), Kind.SYSTEM_TABLE));
    }
    tables.sort(
        Comparator.comparing((Entry table) -> table.name().schema())
            .thenComparing(table -> table.name().name()));
    return tables;
  }

  /** A broken file or view fails only the queries that read it, so it has no columns here. */
  public Schema columns(TableName table) {
    try (Lookup tables = new Lookup(session)) {
      return switch (tables.find(table.parts())) {
        case CatalogEntry.Table stored ->
            Selection.inZone(
                ArrowTypes.schema(SubstraitTypes.fields(stored.columns())), tables.zone());
        case CatalogEntry.View _ ->
            new Selection(session, Request.of(TableName.selectAll(table.parts()))).schema();
      };
    } catch (QueryException | SqlException _) {
      Cancellation.check();
      return new Schema(List.of());
    }
  }

  private static Entry entryOf(Namespace schema, Definition definition) {
    return new Entry(
        new TableName(schema, definition.name()),
        definition instanceof Definition.View ? Kind.VIEW : Kind.LOCAL_TEMPORARY);
  }
}
