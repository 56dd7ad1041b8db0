package dev.narrows.translator.sql.algebra;

import io.substrait.extension.ExtensionCollector;
import io.substrait.extension.SimpleExtension.ExtensionCollection;
import io.substrait.isthmus.TypeConverter;
import io.substrait.isthmus.UserTypeMapper;
import io.substrait.proto.NamedStruct;
import io.substrait.type.Type;
import io.substrait.type.TypeCreator;
import io.substrait.type.proto.ProtoTypeConverter;
import java.util.Collections;
import java.util.Iterator;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Between our types and Substrait's. Isthmus knows all of them but intervals and UUIDs. */
public final class TypeConversion {
  public static final TypeConverter ISTHMUS =
      new TypeConverter(
          new UserTypeMapper() {
            @Override
            public @Nullable Type toSubstrait(RelDataType type) {
              TypeCreator creator = TypeCreator.of(type.isNullable());
              return switch (type.getSqlTypeName()) {
                case INTERVAL_HOUR_SECOND -> creator.intervalCompound(type.getScale());
                case UUID -> creator.UUID;
                default -> null;
              };
            }

            @Override
            public @Nullable RelDataType toCalcite(Type.UserDefined type) {
              return null;
            }
          });

  private TypeConversion() {}

  /** The type of a table's row. */
  public static RelDataType ofRow(NamedStruct columns) {
    var schema = io.substrait.type.NamedStruct.fromProto(columns, reader());
    return ofStruct(schema.struct(), schema.names().iterator());
  }

  /** A type without structs, whose fields would have no names. */
  public static RelDataType of(io.substrait.proto.Type type) {
    return ofValue(reader().from(type), Collections.emptyIterator());
  }

  private static ProtoTypeConverter reader() {
    ExtensionCollection none = ExtensionCollection.builder().build();
    return new ProtoTypeConverter(new ExtensionCollector(none), none);
  }

  private static RelDataType ofStruct(Type.Struct struct, Iterator<String> names) {
    var fields = Types.FACTORY.builder();
    for (Type field : struct.fields()) {
      fields.add(names.next(), ofValue(field, names));
    }
    return fields.build();
  }

  private static RelDataType ofValue(Type type, Iterator<String> names) {
    return switch (type) {
      case Type.Struct struct -> Types.nullable(ofStruct(struct, names), true);
      case Type.ListType list -> NestedTypes.list(ofValue(list.elementType(), names));
      case Type.Map map -> NestedTypes.map(ofValue(map.key(), names), ofValue(map.value(), names));
      case Type.IntervalCompound interval ->
          Types.nullable(
              Types.interval(Math.max(interval.precision(), Types.MICROSECONDS)), type.nullable());
      case Type.UUID _ -> Types.nullable(Types.UUID, type.nullable());
      default -> ISTHMUS.toCalcite(Types.FACTORY, type);
    };
  }
}
