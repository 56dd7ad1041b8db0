package dev.narrows.spark.translator.expression;

import dev.narrows.spark.translator.version.Since40;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.Type;
import io.substrait.proto.Type.Nullability;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Spark's types in Substrait. All are nullable there, and the type of NULL is a boolean. */
public final class Types {
  /** The precision of all of Spark's timestamps and intervals. */
  public static final int MICROSECONDS = 6;

  private static final Nullability NULLABLE = Nullability.NULLABILITY_NULLABLE;

  private Types() {}

  public static Type toProto(DataType type) {
    Type.Builder proto = Type.newBuilder();
    if (type instanceof BooleanType || type instanceof NullType) {
      proto.getBoolBuilder().setNullability(NULLABLE);
    } else if (type instanceof ByteType) {
      proto.getI8Builder().setNullability(NULLABLE);
    } else if (type instanceof ShortType) {
      proto.getI16Builder().setNullability(NULLABLE);
    } else if (type instanceof IntegerType) {
      proto.getI32Builder().setNullability(NULLABLE);
    } else if (type instanceof LongType) {
      proto.getI64Builder().setNullability(NULLABLE);
    } else if (type instanceof FloatType) {
      proto.getFp32Builder().setNullability(NULLABLE);
    } else if (type instanceof DoubleType) {
      proto.getFp64Builder().setNullability(NULLABLE);
    } else if (type instanceof DecimalType decimal) {
      Unsupported.when(
          decimal.scale() < 0 || decimal.precision() < 1, "A decimal of negative scale");
      proto
          .getDecimalBuilder()
          .setPrecision(decimal.precision())
          .setScale(decimal.scale())
          .setNullability(NULLABLE);
    } else if (type instanceof StringType string) {
      Unsupported.when(!Since40.comparesBytes(string), "A collation other than UTF8_BINARY");
      Unsupported.when(
          type instanceof CharType || type instanceof VarcharType, "A string of limited length");
      proto.getStringBuilder().setNullability(NULLABLE);
    } else if (type instanceof BinaryType) {
      proto.getBinaryBuilder().setNullability(NULLABLE);
    } else if (type instanceof DateType) {
      proto.getDateBuilder().setNullability(NULLABLE);
    } else if (type instanceof TimestampType) {
      proto.getPrecisionTimestampTzBuilder().setPrecision(MICROSECONDS).setNullability(NULLABLE);
    } else if (type instanceof TimestampNTZType) {
      proto.getPrecisionTimestampBuilder().setPrecision(MICROSECONDS).setNullability(NULLABLE);
    } else if (type instanceof YearMonthIntervalType) {
      proto.getIntervalYearBuilder().setNullability(NULLABLE);
    } else if (type instanceof DayTimeIntervalType) {
      proto.getIntervalDayBuilder().setPrecision(MICROSECONDS).setNullability(NULLABLE);
    } else if (type instanceof ArrayType array) {
      proto.getListBuilder().setType(toProto(array.elementType())).setNullability(NULLABLE);
    } else if (type instanceof MapType map) {
      proto
          .getMapBuilder()
          .setKey(toProto(map.keyType()))
          .setValue(toProto(map.valueType()))
          .setNullability(NULLABLE);
    } else if (type instanceof StructType struct) {
      Unsupported.when(struct.isEmpty(), "A struct without fields");
      proto.getStructBuilder().setNullability(NULLABLE);
      members(struct).forEach(member -> proto.getStructBuilder().addTypes(toProto(member)));
    } else {
      throw Unsupported.of(
          type instanceof UserDefinedType ? "A user-defined type" : "The type " + type.typeName());
    }
    return proto.build();
  }

  /** The columns of rows that come from Spark or go to it. */
  public static NamedStruct schema(List<? extends Attribute> columns) {
    NamedStruct.Builder schema = NamedStruct.newBuilder();
    schema.getStructBuilder().setNullability(Nullability.NULLABILITY_REQUIRED);
    for (Attribute column : columns) {
      schema.addNames(column.name() + "#" + schema.getStructBuilder().getTypesCount());
      schema.getStructBuilder().addTypes(toProto(column.dataType()));
      addFieldNames(column.dataType(), schema);
    }
    return schema.build();
  }

  /** The types of an array's elements, a map's keys and values, or a struct's fields. */
  public static List<DataType> members(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.elementType());
    }
    if (type instanceof MapType map) {
      return List.of(map.keyType(), map.valueType());
    }
    return type instanceof StructType struct
        ? Stream.of(struct.fields()).map(StructField::dataType).toList()
        : List.of();
  }

  /** Names end in their position, because Spark's need not be distinct. */
  private static void addFieldNames(DataType type, NamedStruct.Builder schema) {
    List<DataType> members = members(type);
    for (int index = 0; index < members.size(); index++) {
      if (type instanceof StructType struct) {
        schema.addNames(struct.fields()[index].name() + "#" + index);
      }
      addFieldNames(members.get(index), schema);
    }
  }

  /** New columns of these types. */
  public static List<Attribute> columns(List<DataType> types) {
    StructType columns = new StructType();
    for (DataType type : types) {
      columns = columns.add("column", type);
    }
    return Scala.list(DataTypeUtils.toAttributes(columns));
  }
}
