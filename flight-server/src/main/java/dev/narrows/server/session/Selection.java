package dev.narrows.server.session;

import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.type.Field;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** A query or a plan, whose rows the executor streams. */
record Selection(Session session, Request request) implements Action {
  @Override
  public Schema schema() {
    try (Lookup tables = new Lookup(session)) {
      return inZone(tables.prepare(request).schema(), tables.zone());
    }
  }

  @Override
  public List<Field> parameters() {
    try (Lookup tables = new Lookup(session)) {
      return tables.parameters(request.statement());
    }
  }

  @Override
  public Rows run(Query query, Consumer<Schema> check, BufferAllocator allocator) {
    Lookup tables = new Lookup(session);
    try {
      PreparedQuery prepared = tables.prepare(request);
      Schema schema = inZone(prepared.schema(), tables.zone());
      check.accept(schema);
      QueryResult result = query.watch(prepared.execute(allocator));
      return Rows.of(result, schema, allocator).thenRun(tables::close);
    } catch (RuntimeException | Error failure) {
      tables.close();
      throw failure;
    }
  }

  /** Clients show an instant in the zone that its type names. */
  static Schema inZone(Schema schema, ZoneId zone) {
    return zone.equals(ZoneOffset.UTC)
        ? schema
        : new Schema(schema.getFields().stream().map(field -> inZone(field, zone)).toList());
  }

  private static org.apache.arrow.vector.types.pojo.Field inZone(
      org.apache.arrow.vector.types.pojo.Field field, ZoneId zone) {
    ArrowType type =
        field.getType() instanceof ArrowType.Timestamp instant && instant.getTimezone() != null
            ? new ArrowType.Timestamp(instant.getUnit(), zone.getId())
            : field.getType();
    return new org.apache.arrow.vector.types.pojo.Field(
        field.getName(),
        new FieldType(field.isNullable(), type, null, field.getMetadata()),
        field.getChildren().stream().map(child -> inZone(child, zone)).toList());
  }
}
