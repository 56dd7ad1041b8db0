package dev.narrows.server;

import static dev.narrows.server.session.Rows.row;

import com.google.common.collect.Lists;
import com.google.protobuf.Any;
import com.google.protobuf.Message;
import dev.narrows.server.session.ColumnType;
import dev.narrows.server.session.Listing;
import dev.narrows.server.session.Rows;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.TableName;
import dev.narrows.translator.sql.Namespace;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.BasicFlightSqlProducer;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetSqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.XdbcDataType;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** Flight SQL's calls about the server, its tables and its types. No table has a key. */
abstract class CatalogProducer extends BasicFlightSqlProducer {
  private final Sessions sessions;
  private final BufferAllocator allocator;

  CatalogProducer(Sessions sessions, BufferAllocator allocator) {
    this.sessions = sessions;
    this.allocator = allocator;
  }

  @Override
  protected <T extends Message> List<FlightEndpoint> determineEndpoints(
      T command, FlightDescriptor descriptor, Schema schema) {
    return List.of(new FlightEndpoint(new Ticket(Any.pack(command).toByteArray())));
  }

  @Override
  public void getStreamSqlInfo(
      CommandGetSqlInfo command, CallContext context, ServerStreamListener client) {
    ServerFacts.all().send(command.getInfoList(), client);
  }

  @Override
  public void getStreamTypeInfo(
      CommandGetXdbcTypeInfo command, CallContext context, ServerStreamListener client) {
    send(
        Schemas.GET_TYPE_INFO_SCHEMA,
        Stream.of(ColumnType.values())
            .filter(type -> !command.hasDataType() || command.getDataType() == type.code())
            .sorted(Comparator.comparingInt(ColumnType::code).thenComparing(ColumnType::sqlName))
            .map(CatalogProducer::typeInfo)
            .toList(),
        client);
  }

  @Override
  public void getStreamCatalogs(CallContext context, ServerStreamListener client) {
    send(Schemas.GET_CATALOGS_SCHEMA, List.of(row(Namespace.CATALOG)), client);
  }

  @Override
  public void getStreamSchemas(
      CommandGetDbSchemas command, CallContext context, ServerStreamListener client) {
    send(
        Schemas.GET_SCHEMAS_SCHEMA,
        Stream.of(Namespace.values())
            .map(Namespace::sqlName)
            .filter(_ -> !command.hasCatalog() || isOurs(command.getCatalog()))
            .filter(like(command.hasDbSchemaFilterPattern(), command.getDbSchemaFilterPattern()))
            .map(schema -> row(Namespace.CATALOG, schema))
            .toList(),
        client);
  }

  @Override
  public void getStreamTableTypes(CallContext context, ServerStreamListener client) {
    send(
        Schemas.GET_TABLE_TYPES_SCHEMA,
        Stream.of(Listing.Kind.values()).map(kind -> row(kind.label())).toList(),
        client);
  }

  @Override
  public void getStreamTables(
      CommandGetTables command, CallContext context, ServerStreamListener client) {
    Listing listing = session().listing();
    List<List<Object>> rows = new ArrayList<>();
    for (Listing.Entry table : listing.tables().stream().filter(askedBy(command)).toList()) {
      TableName name = table.name();
      List<Object> row =
          Lists.newArrayList(
              Namespace.CATALOG, name.schema().sqlName(), name.name(), table.kind().label());
      if (command.getIncludeSchema()) {
        row.add(
            ColumnMetadata.addTo(listing.columns(name), Optional.of(name)).serializeAsMessage());
      }
      rows.add(row);
    }
    send(
        command.getIncludeSchema()
            ? Schemas.GET_TABLES_SCHEMA
            : Schemas.GET_TABLES_SCHEMA_NO_SCHEMA,
        rows,
        client);
  }

  @Override
  public void getStreamPrimaryKeys(
      CommandGetPrimaryKeys command, CallContext context, ServerStreamListener client) {
    send(Schemas.GET_PRIMARY_KEYS_SCHEMA, List.of(), client);
  }

  @Override
  public void getStreamExportedKeys(
      CommandGetExportedKeys command, CallContext context, ServerStreamListener client) {
    send(Schemas.GET_EXPORTED_KEYS_SCHEMA, List.of(), client);
  }

  @Override
  public void getStreamImportedKeys(
      CommandGetImportedKeys command, CallContext context, ServerStreamListener client) {
    send(Schemas.GET_IMPORTED_KEYS_SCHEMA, List.of(), client);
  }

  @Override
  public void getStreamCrossReference(
      CommandGetCrossReference command, CallContext context, ServerStreamListener client) {
    send(Schemas.GET_CROSS_REFERENCE_SCHEMA, List.of(), client);
  }

  /** The server owns the sessions and the allocator. */
  @Override
  public void close() {}

  final Sessions sessions() {
    return sessions;
  }

  final Session session() {
    return sessions.current().session();
  }

  final BufferAllocator allocator() {
    return allocator;
  }

  private static Predicate<Listing.Entry> askedBy(CommandGetTables command) {
    Predicate<String> schemas =
        like(command.hasDbSchemaFilterPattern(), command.getDbSchemaFilterPattern());
    Predicate<String> names =
        like(command.hasTableNameFilterPattern(), command.getTableNameFilterPattern());
    List<String> kinds = command.getTableTypesList();
    return table ->
        (!command.hasCatalog() || isOurs(command.getCatalog()))
            && schemas.test(table.name().schema().sqlName())
            && names.test(table.name().name())
            && (kinds.isEmpty() || kinds.contains(table.kind().label()));
  }

  private static boolean isOurs(String catalog) {
    return catalog.equals(Namespace.CATALOG);
  }

  private static Predicate<String> like(boolean isGiven, String pattern) {
    return NamePattern.compile(isGiven ? pattern : "%");
  }

  private static List<?> typeInfo(ColumnType type) {
    boolean isQuoted = type.mostPrecision() > 0 && !type.isNumber() && type != ColumnType.BOOLEAN;
    boolean isDecimal = type == ColumnType.DECIMAL;
    boolean hasScale = type.isExactNumber() || type.hasSeconds();
    int mostScale = isDecimal ? type.mostPrecision() : type.hasSeconds() ? 9 : 0;
    // ODBC has one code for dates and times, and tells them apart by a second.
    boolean isDatetime = type == ColumnType.DATE || type.hasSeconds();
    return row(
        type.sqlName(),
        type.code(),
        type.mostPrecision() > 0 ? type.mostPrecision() : null,
        isQuoted ? "'" : null,
        isQuoted ? "'" : null,
        isDecimal ? List.of("precision", "scale") : type.hasSeconds() ? List.of("precision") : null,
        DatabaseMetaData.typeNullable,
        /* case sensitive: */ type == ColumnType.VARCHAR,
        type == ColumnType.VARCHAR
            ? DatabaseMetaData.typeSearchable
            : DatabaseMetaData.typePredBasic,
        /* unsigned: */ type.isNumber() ? false : null,
        /* of fixed precision and scale: */ false,
        /* incremented automatically: */ type.isNumber() ? false : null,
        /* local name: */ null,
        hasScale ? 0 : null,
        hasScale ? mostScale : null,
        isDatetime ? XdbcDataType.XDBC_DATETIME_VALUE : type.code(),
        isDatetime ? type.code() - ColumnType.DATE.code() + 1 : null,
        /* radix: */ type.isNumber() ? 10 : null);
  }

  /** No batch is empty: Arrow's JDBC driver leaks one, and then fails to close its connection. */
  private void send(Schema schema, List<? extends List<?>> values, ServerStreamListener client) {
    try (Rows rows = Rows.listed(schema, values, allocator)) {
      client.start(rows.batch());
      while (rows.next().getAsBoolean()) {
        client.putNext();
      }
    }
    client.completed();
  }
}
