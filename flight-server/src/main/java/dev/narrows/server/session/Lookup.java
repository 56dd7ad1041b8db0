package dev.narrows.server.session;

import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import dev.narrows.executor.Engine;
import dev.narrows.executor.PlanParameters;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.Snapshot;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.Namespace;
import io.substrait.proto.Expression.Literal;
import io.substrait.proto.NamedStruct;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * One statement's look at what its session can read. A name keeps its first meaning, and a
 * temporary table stays whole until this is closed.
 */
final class Lookup implements AutoCloseable {
  /**
   * What a name stands for.
   *
   * @param rows asked for only by the executor, since a system table is made then
   */
  private record Found(TableName name, CatalogEntry entry, Supplier<Table> rows) {}

  private final Session session;
  private final Engine engine;
  private final ZoneId zone;
  private final Snapshot files;
  private final Snapshot everything;
  private final Map<List<String>, Found> found = new HashMap<>();
  private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();

  Lookup(Session session) {
    this.session = session;
    engine = session.shared().engine();
    zone = session.settings().timeZone();
    files = engine.snapshot();
    everything = engine.snapshot(name -> resolve(name).rows().get());
  }

  ZoneId zone() {
    return zone;
  }

  String user() {
    return session.user();
  }

  /** The names that need no schema. */
  List<String> plainNames() {
    List<String> names = new ArrayList<>(files.tableNames());
    session.shared().sharedViews().all().forEach(view -> names.add(view.name()));
    session.temporary().all().forEach(own -> names.add(own.name()));
    return names;
  }

  CatalogEntry find(List<String> name) {
    return resolve(name).entry();
  }

  NamedStruct fileSchema(FileReference reference) {
    return files.fileSchema(reference.location(), reference.options());
  }

  /** Each name that has been looked up, with its schema. */
  Map<List<String>, List<String>> fullNames() {
    return Map.copyOf(Maps.transformValues(found, meaning -> meaning.name().parts()));
  }

  ByteString plan(Request query) {
    List<Literal> values = query.parameters();
    return switch (query.statement()) {
      case Statement.Sql(String text) ->
          session.shared().translations().get(text, values, this, engine);
      case Statement.Substrait(ByteString plan) ->
          values.isEmpty()
              ? plan
              : ByteString.copyFrom(PlanParameters.of(plan.toByteArray()).bind(values));
    };
  }

  /** It may run until this is closed. */
  PreparedQuery prepare(Request query) {
    return everything.prepareForNow(plan(query).toByteArray());
  }

  List<Field> parameters(Statement query) {
    return switch (query) {
      case Statement.Sql(String text) ->
          SubstraitTypes.fields(TranslationCache.parameters(text, this, engine));
      case Statement.Substrait(ByteString plan) -> PlanParameters.of(plan.toByteArray()).fields();
    };
  }

  /** Any thread may call this, any number of times. */
  @Override
  public void close() {
    for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
      release.run();
    }
  }

  private Found resolve(List<String> name) {
    Found known = found.get(name);
    if (known == null) {
      known = TableName.ifQualified(name).map(this::inSchema).orElseGet(() -> anywhere(name));
      found.put(name, known);
      // The plan asks by the name that the translator was given.
      if (known.entry() instanceof CatalogEntry.Table table) {
        found.putIfAbsent(table.name(), known);
      }
    }
    return known;
  }

  /** A name of several parts that has no schema of ours may be that of a file with dots in it. */
  private Found anywhere(List<String> parts) {
    String name = String.join(".", parts);
    return defined(Namespace.TEMP, name).orElseGet(() -> inPublic(name));
  }

  private Found inSchema(TableName name) {
    Optional<Found> meaning =
        switch (name.schema()) {
          case PUBLIC -> Optional.of(inPublic(name.name()));
          case TEMP -> defined(Namespace.TEMP, name.name());
          case INFORMATION_SCHEMA, SYSTEM -> SystemTable.named(name).map(this::system);
        };
    return meaning.orElseThrow(
        () -> new QueryException(ErrorCode.TABLE_NOT_FOUND, "There is no table " + name));
  }

  private Found inPublic(String name) {
    return defined(Namespace.PUBLIC, name).orElseGet(() -> file(name));
  }

  /** Other engines can run a plan that has only the plain name. */
  private Found file(String written) {
    Table table = files.table(List.of(written));
    TableName name = new TableName(Namespace.PUBLIC, table.name());
    boolean isHidden = session.temporary().has(table.name());
    return table(
        name, isHidden ? name.parts() : List.of(table.name()), table.fields(), () -> table);
  }

  private Optional<Found> defined(Namespace schema, String written) {
    Definitions definitions =
        schema == Namespace.TEMP ? session.temporary() : session.shared().sharedViews();
    return definitions
        .retain(written)
        .map(
            definition -> {
              releases.add(definition::release);
              return meaningOf(new TableName(schema, definition.name()), definition);
            });
  }

  private static Found meaningOf(TableName name, Definition definition) {
    return switch (definition) {
      // Nothing hides a temporary table, so its plain name will do.
      case Definition.Rows rows ->
          table(name, List.of(name.name()), rows.table().fields(), rows::table);
      case Definition.View view ->
          new Found(
              name,
              view.entry(),
              () -> {
                throw QueryException.unsupported("A plan that reads the view " + name);
              });
    };
  }

  private Found system(SystemTable table) {
    return table(table.tableName(), table.tableName().parts(), table.fields(), () -> store(table));
  }

  private Table store(SystemTable table) {
    try (BufferAllocator allocator = new RootAllocator();
        Rows rows =
            Rows.listed(ArrowTypes.schema(table.fields()), table.rows(session), allocator)) {
      InputTable stored =
          engine.store(
              table.tableName().toString(),
              ArrowRows.of(table.fields(), rows.batch(), rows.next()));
      releases.add(stored::close);
      return stored;
    }
  }

  private static Found table(
      TableName name, List<String> inPlans, List<Field> fields, Supplier<Table> rows) {
    return new Found(name, new CatalogEntry.Table(inPlans, SubstraitTypes.schema(fields)), rows);
  }
}
