package dev.narrows.cli;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Function;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The Parquet type of each of a result's, laid out as the specification has it today. */
final class ParquetTypes {
  static final int LONG_DIGITS = 18;

  private ParquetTypes() {}

  static MessageType of(List<String> names, List<Field> columns) {
    return new MessageType(
        "schema",
        Streams.zip(names.stream(), columns.stream(), (name, column) -> of(name, column, OPTIONAL))
            .toList());
  }

  private static Type of(String name, Field field, Type.Repetition repetition) {
    List<Field> children = field.getChildren();
    return switch (field.getType()) {
      case ArrowType.Struct _ ->
          new GroupType(
              repetition,
              name,
              children.stream().map(child -> of(child.getName(), child, OPTIONAL)).toList());
      case ArrowType.List _ ->
          Types.list(repetition).element(of("element", children.getFirst(), OPTIONAL)).named(name);
      case ArrowType.Map _ ->
          Types.map(repetition)
              .key(of("key", children.getFirst().getChildren().getFirst(), REQUIRED))
              .value(of("value", children.getFirst().getChildren().getLast(), OPTIONAL))
              .named(name);
      default -> leaf(field, repetition).named(name);
    };
  }

  private static Types.PrimitiveBuilder<PrimitiveType> leaf(
      Field field, Type.Repetition repetition) {
    Function<PrimitiveTypeName, Types.PrimitiveBuilder<PrimitiveType>> stored =
        storage -> Types.primitive(storage, repetition);
    return switch (field.getType()) {
      case ArrowType.Bool _ -> stored.apply(BOOLEAN);
      case ArrowType.Int integer ->
          stored
              .apply(integer.getBitWidth() == Long.SIZE ? INT64 : INT32)
              .as(LogicalTypeAnnotation.intType(integer.getBitWidth(), true));
      case ArrowType.FloatingPoint number ->
          stored.apply(number.getPrecision() == FloatingPointPrecision.DOUBLE ? DOUBLE : FLOAT);
      case ArrowType.Decimal decimal ->
          (decimal.getPrecision() <= LONG_DIGITS
                  ? stored.apply(INT64)
                  : stored.apply(FIXED_LEN_BYTE_ARRAY).length(DecimalVector.TYPE_WIDTH))
              .as(LogicalTypeAnnotation.decimalType(decimal.getScale(), decimal.getPrecision()));
      case ArrowType.Utf8 _ -> stored.apply(BINARY).as(LogicalTypeAnnotation.stringType());
      case ArrowType.FixedSizeBinary bytes ->
          stored
              .apply(FIXED_LEN_BYTE_ARRAY)
              .length(bytes.getByteWidth())
              .as(ValueText.isUuid(field) ? LogicalTypeAnnotation.uuidType() : null);
      case ArrowType.Binary _ -> stored.apply(BINARY);
      case ArrowType.Date _ -> stored.apply(INT32).as(LogicalTypeAnnotation.dateType());
      case ArrowType.Time time ->
          stored
              .apply(time.getBitWidth() == Long.SIZE ? INT64 : INT32)
              .as(LogicalTypeAnnotation.timeType(false, unit(time.getUnit())));
      case ArrowType.Timestamp timestamp ->
          stored
              .apply(INT64)
              .as(
                  LogicalTypeAnnotation.timestampType(
                      timestamp.getTimezone() != null, unit(timestamp.getUnit())));
      default ->
          throw new CommandException(
              "Parquet has no type that holds every interval. Cast %s to text or to a number."
                  .formatted(field.getName()));
    };
  }

  /** Parquet has no unit of seconds. */
  private static LogicalTypeAnnotation.TimeUnit unit(TimeUnit unit) {
    return switch (unit) {
      case SECOND, MILLISECOND -> LogicalTypeAnnotation.TimeUnit.MILLIS;
      case MICROSECOND -> LogicalTypeAnnotation.TimeUnit.MICROS;
      case NANOSECOND -> LogicalTypeAnnotation.TimeUnit.NANOS;
    };
  }
}
