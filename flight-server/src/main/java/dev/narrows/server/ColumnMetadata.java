package dev.narrows.server;

import dev.narrows.server.session.ColumnType;
import dev.narrows.server.session.TableName;
import dev.narrows.translator.sql.Namespace;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Adds to columns what Flight SQL's drivers read about them. */
final class ColumnMetadata {
  private ColumnMetadata() {}

  static Schema addTo(Schema schema) {
    return addTo(schema, Optional.empty());
  }

  static Schema addTo(Schema schema, Optional<TableName> table) {
    return new Schema(schema.getFields().stream().map(column -> addTo(column, table)).toList());
  }

  /** The same vectors, whatever is loaded into them later. */
  static VectorSchemaRoot addTo(VectorSchemaRoot batch) {
    return new VectorSchemaRoot(addTo(batch.getSchema()), batch.getFieldVectors(), 0) {
      @Override
      public int getRowCount() {
        return batch.getRowCount();
      }
    };
  }

  private static Field addTo(Field column, Optional<TableName> table) {
    ColumnType type = ColumnType.of(column);
    FlightSqlColumnMetadata.Builder facts =
        new FlightSqlColumnMetadata.Builder()
            .typeName(type.sqlName())
            .precision(ColumnType.precision(column))
            .scale(ColumnType.scale(column))
            .isAutoIncrement(false)
            .isCaseSensitive(type == ColumnType.VARCHAR)
            .isReadOnly(true)
            .isSearchable(true);
    table.ifPresent(
        name ->
            facts
                .catalogName(Namespace.CATALOG)
                .schemaName(name.schema().sqlName())
                .tableName(name.name()));
    Map<String, String> metadata = new HashMap<>(column.getMetadata());
    metadata.putAll(facts.build().getMetadataMap());
    return new Field(
        column.getName(),
        new FieldType(column.isNullable(), column.getType(), null, metadata),
        column.getChildren());
  }
}
