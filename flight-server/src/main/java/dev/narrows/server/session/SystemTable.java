package dev.narrows.server.session;

import static dev.narrows.server.session.Rows.row;
import static dev.narrows.translator.sql.Namespace.CATALOG;

import com.google.common.base.Strings;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.translator.sql.Namespace;
import dev.narrows.translator.sql.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The tables that tell about the server. Their rows are made for each query that reads them. */
enum SystemTable {
  SCHEMATA(Namespace.INFORMATION_SCHEMA) {
    @Override
    List<Field> fields() {
      return texts("catalog_name", "schema_name");
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      return Stream.of(Namespace.values()).map(schema -> row(CATALOG, schema.sqlName())).toList();
    }
  },

  TABLES(Namespace.INFORMATION_SCHEMA) {
    @Override
    List<Field> fields() {
      return texts("table_catalog", "table_schema", "table_name", "table_type");
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      List<List<?>> rows = new ArrayList<>();
      for (Listing.Entry table : session.listing().tables()) {
        String type =
            switch (table.kind()) {
              case TABLE -> "BASE TABLE";
              case VIEW, SYSTEM_TABLE -> "VIEW";
              case LOCAL_TEMPORARY -> "LOCAL TEMPORARY";
            };
        rows.add(row(CATALOG, table.name().schema().sqlName(), table.name().name(), type));
      }
      return rows;
    }
  },

  COLUMNS(Namespace.INFORMATION_SCHEMA) {
    @Override
    List<Field> fields() {
      return List.of(
          text("table_catalog"),
          text("table_schema"),
          text("table_name"),
          text("column_name"),
          integer("ordinal_position"),
          text("column_default"),
          text("is_nullable"),
          text("data_type"),
          integer("character_maximum_length"),
          integer("numeric_precision"),
          integer("numeric_scale"),
          integer("datetime_precision"));
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      List<List<?>> rows = new ArrayList<>();
      Listing listing = session.listing();
      for (Listing.Entry table : listing.tables()) {
        int position = 0;
        for (var column : listing.columns(table.name()).getFields()) {
          ColumnType type = ColumnType.of(column);
          rows.add(
              row(
                  CATALOG,
                  table.name().schema().sqlName(),
                  table.name().name(),
                  column.getName(),
                  ++position,
                  null,
                  "YES",
                  ColumnType.fullName(column),
                  null,
                  type.isNumber() ? ColumnType.precision(column) : null,
                  type.isExactNumber() ? ColumnType.scale(column) : null,
                  type.hasSeconds() ? ColumnType.scale(column) : null));
        }
      }
      return rows;
    }
  },

  VIEWS(Namespace.INFORMATION_SCHEMA) {
    @Override
    List<Field> fields() {
      return texts("table_catalog", "table_schema", "table_name", "view_definition");
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      return Stream.concat(
              viewsIn(Namespace.PUBLIC, session.shared().sharedViews()),
              viewsIn(Namespace.TEMP, session.temporary()))
          .toList();
    }
  },

  ROUTINES(Namespace.INFORMATION_SCHEMA) {
    @Override
    List<Field> fields() {
      return texts("routine_name", "routine_type", "kind", "parameters", "description");
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      return Vocabulary.functions().stream()
          .map(use -> row(use.name(), "FUNCTION", use.kind(), use.parameters(), use.meaning()))
          .toList();
    }
  },

  QUERIES(Namespace.SYSTEM) {
    @Override
    List<Field> fields() {
      return List.of(
          new Field("id", Type.BIGINT),
          text("state"),
          new Field("started_at", new Type.Timestamp(6, true)),
          new Field("elapsed_ms", Type.DOUBLE),
          new Field("progress", Type.DOUBLE),
          new Field("row_count", Type.BIGINT),
          text("statement"),
          text("error_code"),
          text("error"));
    }

    @Override
    List<? extends List<?>> rows(Session session) {
      return session.shared().history().of(session.user()).stream()
          .map(
              query ->
                  row(
                      query.id(),
                      query.state(),
                      query.start(),
                      TimeUnit.MICROSECONDS.convert(query.elapsed()) / 1e3,
                      query.progress(),
                      query.rows(),
                      query.statement(),
                      Strings.emptyToNull(query.errorCode()),
                      Strings.emptyToNull(query.error())))
          .toList();
    }
  };

  private final Namespace schema;

  SystemTable(Namespace schema) {
    this.schema = schema;
  }

  abstract List<Field> fields();

  abstract List<? extends List<?>> rows(Session session);

  static Optional<SystemTable> named(TableName name) {
    return Stream.of(values())
        .filter(
            table -> table.schema == name.schema() && table.name().equalsIgnoreCase(name.name()))
        .findFirst();
  }

  TableName tableName() {
    return new TableName(schema, name().toLowerCase(Locale.ROOT));
  }

  private static Stream<List<?>> viewsIn(Namespace schema, Definitions definitions) {
    return definitions.all().stream()
        .filter(Definition.View.class::isInstance)
        .map(definition -> ((Definition.View) definition).entry())
        .map(view -> row(CATALOG, schema.sqlName(), view.name(), view.query().strip()));
  }

  private static List<Field> texts(String... names) {
    return Stream.of(names).map(SystemTable::text).toList();
  }

  private static Field text(String name) {
    return new Field(name, Type.STRING);
  }

  private static Field integer(String name) {
    return new Field(name, Type.INTEGER);
  }
}
