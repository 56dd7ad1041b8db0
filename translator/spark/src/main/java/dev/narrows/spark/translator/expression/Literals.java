package dev.narrows.spark.translator.expression;

import com.google.protobuf.ByteString;
import dev.narrows.spark.translator.version.Since40;
import io.substrait.proto.Expression.Literal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Constants, from the form in which Spark holds them inside a row. */
public final class Literals {
  private static final int DECIMAL_BYTES = 16;
  private static final long MICROSECONDS_IN_SECOND = 1_000_000;
  private static final long SECONDS_IN_DAY = 86_400;

  private Literals() {}

  public static Term of(@Nullable Object value, DataType type) {
    return new Term(
        io.substrait.proto.Expression.newBuilder().setLiteral(toProto(value, type)).build(), type);
  }

  public static Term of(boolean value) {
    return of(value, DataTypes.BooleanType);
  }

  public static Term of(int value) {
    return of(value, DataTypes.IntegerType);
  }

  public static Term of(long value) {
    return of(value, DataTypes.LongType);
  }

  public static Term of(double value) {
    return of(value, DataTypes.DoubleType);
  }

  public static Term of(String value) {
    return of(UTF8String.fromString(value), DataTypes.StringType);
  }

  public static Term nullOf(DataType type) {
    return of(null, type);
  }

  public static Literal toProto(@Nullable Object value, DataType type) {
    io.substrait.proto.Type proto = Types.toProto(type);
    Literal.Builder literal = Literal.newBuilder();
    if (value == null) {
      return literal.setNull(proto).build();
    }
    switch (proto.getKindCase()) {
      case BOOL -> literal.setBoolean((Boolean) value);
      case I8 -> literal.setI8((Byte) value);
      case I16 -> literal.setI16((Short) value);
      case I32 -> literal.setI32((Integer) value);
      case I64 -> literal.setI64((Long) value);
      case FP32 -> literal.setFp32((Float) value);
      case FP64 -> literal.setFp64((Double) value);
      case DECIMAL -> literal.setDecimal(decimal((Decimal) value, (DecimalType) type));
      case STRING -> literal.setString(text((UTF8String) value));
      case BINARY -> literal.setBinary(ByteString.copyFrom((byte[]) value));
      case DATE -> literal.setDate((Integer) value);
      case PRECISION_TIMESTAMP -> literal.setPrecisionTimestamp(timestamp((Long) value));
      case PRECISION_TIMESTAMP_TZ -> literal.setPrecisionTimestampTz(timestamp((Long) value));
      case INTERVAL_YEAR ->
          literal
              .getIntervalYearToMonthBuilder()
              .setYears((Integer) value / 12)
              .setMonths((Integer) value % 12);
      case INTERVAL_DAY -> literal.setIntervalDayToSecond(dayInterval((Long) value));
      case LIST -> {
        List<Literal> elements = elements((ArrayData) value, ((ArrayType) type).elementType());
        if (elements.isEmpty()) {
          literal.setEmptyList(proto.getList());
        } else {
          literal.getListBuilder().addAllValues(elements);
        }
      }
      case MAP -> {
        Literal.Map map = map((MapData) value, (MapType) type);
        if (map.getKeyValuesCount() == 0) {
          literal.setEmptyMap(proto.getMap());
        } else {
          literal.setMap(map);
        }
      }
      case STRUCT -> literal.setStruct(row((InternalRow) value, Types.members(type)));
      default -> throw Unsupported.of("A constant of the type " + type.typeName());
    }
    return literal.build();
  }

  public static Literal.Struct row(InternalRow row, List<DataType> types) {
    Literal.Struct.Builder struct = Literal.Struct.newBuilder();
    for (int index = 0; index < types.size(); index++) {
      DataType type = types.get(index);
      struct.addFields(toProto(row.isNullAt(index) ? null : row.get(index, type), type));
    }
    return struct.build();
  }

  private static String text(UTF8String value) {
    Unsupported.when(!Since40.isValidUtf8(value), "A string constant that is not UTF-8");
    return value.toString();
  }

  private static Literal.Decimal decimal(Decimal value, DecimalType type) {
    BigInteger unscaled =
        value.toJavaBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
    byte[] littleEndian = new byte[DECIMAL_BYTES];
    for (int index = 0; index < DECIMAL_BYTES; index++) {
      littleEndian[index] = unscaled.shiftRight(index * Byte.SIZE).byteValue();
    }
    return Literal.Decimal.newBuilder()
        .setValue(ByteString.copyFrom(littleEndian))
        .setPrecision(type.precision())
        .setScale(type.scale())
        .build();
  }

  private static Literal.PrecisionTimestamp timestamp(long microseconds) {
    return Literal.PrecisionTimestamp.newBuilder()
        .setPrecision(Types.MICROSECONDS)
        .setValue(microseconds)
        .build();
  }

  private static Literal.IntervalDayToSecond dayInterval(long microseconds) {
    long seconds = microseconds / MICROSECONDS_IN_SECOND;
    return Literal.IntervalDayToSecond.newBuilder()
        .setDays((int) (seconds / SECONDS_IN_DAY))
        .setSeconds((int) (seconds % SECONDS_IN_DAY))
        .setPrecision(Types.MICROSECONDS)
        .setSubseconds(microseconds % MICROSECONDS_IN_SECOND)
        .build();
  }

  private static List<Literal> elements(ArrayData array, DataType type) {
    return IntStream.range(0, array.numElements())
        .mapToObj(index -> toProto(array.isNullAt(index) ? null : array.get(index, type), type))
        .toList();
  }

  private static Literal.Map map(MapData map, MapType type) {
    List<Literal> keys = elements(map.keyArray(), type.keyType());
    List<Literal> values = elements(map.valueArray(), type.valueType());
    Literal.Map.Builder entries = Literal.Map.newBuilder();
    for (int index = 0; index < keys.size(); index++) {
      entries.addKeyValuesBuilder().setKey(keys.get(index)).setValue(values.get(index));
    }
    return entries.build();
  }
}
