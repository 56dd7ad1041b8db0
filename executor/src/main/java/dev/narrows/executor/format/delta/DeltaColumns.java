package dev.narrows.executor.format.delta;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.Type;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A Delta table's columns.
 *
 * @param physical the same types, under the names that the files have
 * @param isById whether those names stand for field ids
 * @param partitioned the places of the columns that the log gives
 */
public record DeltaColumns(
    Type.Struct logical, Type.Struct physical, boolean isById, List<Integer> partitioned) {
  private static final int MICROSECONDS = 6;

  public static DeltaColumns of(Snapshot snapshot) {
    StructType schema = snapshot.getSchema();
    ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
    Function<StructField, String> physicalName =
        switch (mode) {
          case NONE -> StructField::getName;
          case NAME -> ColumnMapping::getPhysicalName;
          case ID ->
              field ->
                  nameOfId(
                      field.getMetadata().getLong(ColumnMapping.COLUMN_MAPPING_ID_KEY).intValue());
        };
    Type.Struct logical = struct(schema, StructField::getName);
    return new DeltaColumns(
        logical,
        struct(schema, physicalName),
        mode == ColumnMappingMode.ID,
        snapshot.getPartitionColumnNames().stream()
            .map(name -> FieldMatching.find(name, logical.fields()))
            .toList());
  }

  static String nameOfId(int id) {
    return "#" + id;
  }

  /** A type that is wanted of a logical one, under the physical one's names. */
  static Type renamed(Type wanted, Type logical, Type physical) {
    return switch (wanted) {
      case Type.Struct(List<Field> members) when logical instanceof Type.Struct all -> {
        List<Field> stored = ((Type.Struct) physical).fields();
        List<Field> renamed = new ArrayList<>();
        int[] places = FieldMatching.match(members, all.fields());
        for (Field member : members) {
          int place = places[renamed.size()];
          if (place < 0) {
            throw new QueryException(
                ErrorCode.SCHEMA_MISMATCH, "its table has no member " + member.name());
          }
          Field own = stored.get(place);
          renamed.add(
              new Field(own.name(), renamed(member.type(), all.children().get(place), own.type())));
        }
        yield new Type.Struct(renamed);
      }
      case Type.ListOf(Type element) when logical instanceof Type.ListOf list ->
          new Type.ListOf(renamed(element, list.element(), ((Type.ListOf) physical).element()));
      case Type.MapOf(Type key, Type value) when logical instanceof Type.MapOf map ->
          new Type.MapOf(
              renamed(key, map.key(), ((Type.MapOf) physical).key()),
              renamed(value, map.value(), ((Type.MapOf) physical).value()));
      default -> wanted;
    };
  }

  private static Type.Struct struct(StructType struct, Function<StructField, String> names) {
    return new Type.Struct(
        struct.fields().stream()
            .map(field -> new Field(names.apply(field), type(field.getDataType(), names)))
            .toList());
  }

  private static Type type(DataType type, Function<StructField, String> names) {
    return switch (type) {
      case BooleanType _ -> Type.BOOLEAN;
      case ByteType _ -> Type.TINYINT;
      case ShortType _ -> Type.SMALLINT;
      case IntegerType _ -> Type.INTEGER;
      case LongType _ -> Type.BIGINT;
      case FloatType _ -> Type.REAL;
      case DoubleType _ -> Type.DOUBLE;
      case DecimalType decimal -> new Type.Decimal(decimal.getPrecision(), decimal.getScale());
      case StringType text when text.isUTF8BinaryCollated() -> Type.STRING;
      case StringType _ -> throw QueryException.unsupported("The Delta feature collations");
      case BinaryType _ -> Type.BINARY;
      case DateType _ -> Type.DATE;
      case TimestampType _ -> new Type.Timestamp(MICROSECONDS, true);
      case TimestampNTZType _ -> new Type.Timestamp(MICROSECONDS, false);
      case ArrayType list -> new Type.ListOf(type(list.getElementType(), names));
      case MapType map ->
          new Type.MapOf(type(map.getKeyType(), names), type(map.getValueType(), names));
      case StructType struct -> struct(struct, names);
      default -> throw QueryException.unsupported("A Delta column of the type " + type);
    };
  }
}
