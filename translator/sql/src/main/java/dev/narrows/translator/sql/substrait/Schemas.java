package dev.narrows.translator.sql.substrait;

import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.TypeConversion;
import io.substrait.extension.ExtensionCollector;
import io.substrait.proto.NamedStruct;
import io.substrait.type.proto.TypeProtoConverter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** Writes types that are no part of a plan. */
public final class Schemas {
  private Schemas() {}

  /** They are named as numbered parameters are. */
  public static NamedStruct ofParameters(List<RelDataType> types) {
    var converter = new TypeProtoConverter(new ExtensionCollector(PlanWriter.NO_EXTENSIONS));
    NamedStruct.Builder schema = NamedStruct.newBuilder();
    for (RelDataType type : types) {
      schema
          .getStructBuilder()
          .addTypes(converter.toProto(TypeConversion.ISTHMUS.toSubstrait(type)));
      schema.addNames("$" + schema.getStructBuilder().getTypesCount());
      schema.addAllNames(NestedTypes.fieldNamesIn(type));
    }
    return schema.build();
  }
}
