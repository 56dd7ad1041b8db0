package dev.narrows.executor.operator.result;

import com.google.common.collect.Streams;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Arrow type of each of ours, chosen from those that every client reads. */
public final class ArrowTypes {
  /** Arrow's canonical extension. A client that lacks it sees sixteen bytes. */
  private static final Map<String, String> UUID_EXTENSION =
      Map.of("ARROW:extension:name", "arrow.uuid", "ARROW:extension:metadata", "");

  private static final int FINEST_PRECISION = 9;

  private ArrowTypes() {}

  public static Schema schema(List<Field> fields) {
    return new Schema(fields.stream().map(ArrowTypes::describe).toList());
  }

  public static org.apache.arrow.vector.types.pojo.Field describe(Field field) {
    return describe(field, true);
  }

  /** Whether the columns have the same types, whatever they and their parts are called. */
  public static boolean areAlike(
      List<org.apache.arrow.vector.types.pojo.Field> left,
      List<org.apache.arrow.vector.types.pojo.Field> right) {
    return left.size() == right.size()
        && Streams.zip(
                left.stream(),
                right.stream(),
                (one, other) ->
                    one.getType().equals(other.getType())
                        && Objects.equals(one.getDictionary(), other.getDictionary())
                        && areAlike(one.getChildren(), other.getChildren()))
            .allMatch(Boolean::booleanValue);
  }

  private static org.apache.arrow.vector.types.pojo.Field describe(Field field, boolean nullable) {
    return new org.apache.arrow.vector.types.pojo.Field(
        field.name(),
        new FieldType(
            nullable,
            of(field.type()),
            null,
            field.type().equals(Type.UUID) ? UUID_EXTENSION : Map.of()),
        children(field.type()));
  }

  private static List<org.apache.arrow.vector.types.pojo.Field> children(Type type) {
    return switch (type) {
      case Type.ListOf(Type element) -> List.of(describe(new Field("item", element), true));
      case Type.Struct(List<Field> fields) -> {
        if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
          // Arrow's Java vectors would keep only one of them.
          throw QueryException.unsupported("A result with two fields of one name in " + type);
        }
        yield schema(fields).getFields();
      }
      case Type.MapOf map -> {
        // Arrow requires that neither the entries nor the keys are nullable.
        List<Field> parts = map.entry().fields();
        yield List.of(
            new org.apache.arrow.vector.types.pojo.Field(
                "entries",
                FieldType.notNullable(ArrowType.Struct.INSTANCE),
                List.of(describe(parts.getFirst(), false), describe(parts.getLast(), true))));
      }
      default -> List.of();
    };
  }

  private static ArrowType of(Type type) {
    return switch (type) {
      case Type.Simple.BOOLEAN -> ArrowType.Bool.INSTANCE;
      case Type.Simple.TINYINT -> new ArrowType.Int(8, true);
      case Type.Simple.SMALLINT -> new ArrowType.Int(16, true);
      case Type.Simple.INTEGER -> new ArrowType.Int(32, true);
      case Type.Simple.BIGINT -> new ArrowType.Int(64, true);
      case Type.Simple.REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case Type.Simple.DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case Type.Simple.STRING -> ArrowType.Utf8.INSTANCE;
      case Type.Simple.BINARY -> ArrowType.Binary.INSTANCE;
      case Type.Simple.UUID -> new ArrowType.FixedSizeBinary(Type.UUID_BYTES);
      case Type.FixedBinary(int length) -> new ArrowType.FixedSizeBinary(length);
      case Type.Simple.DATE -> new ArrowType.Date(DateUnit.DAY);
      // Not YEAR_MONTH, which pyarrow cannot turn into values.
      case Type.Simple.MONTH_INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
      case Type.Decimal(int precision, int scale) -> new ArrowType.Decimal(precision, scale, 128);
      case Type.Time(int precision) -> new ArrowType.Time(unit(precision), timeBits(precision));
      case Type.Timestamp(int precision, boolean zoned) ->
          new ArrowType.Timestamp(unit(precision), zoned ? "UTC" : null);
      case Type.DayInterval(int precision) -> new ArrowType.Duration(unit(precision));
      case Type.Interval _ -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
      case Type.ListOf _ -> ArrowType.List.INSTANCE;
      case Type.MapOf _ -> new ArrowType.Map(false);
      case Type.Struct _ -> ArrowType.Struct.INSTANCE;
    };
  }

  static int timeBits(int precision) {
    return precision <= 3 ? Integer.SIZE : Long.SIZE;
  }

  /** How many of Arrow's units make one of ours: Arrow has only every third precision. */
  static long unitsPerTick(int precision) {
    return Math.powExact(10L, Math.floorMod(-Math.min(precision, FINEST_PRECISION), 3));
  }

  /** How many of our units make one of Arrow's, which has none finer than nanoseconds. */
  static long ticksPerUnit(int precision) {
    return Math.powExact(10L, Math.max(0, precision - FINEST_PRECISION));
  }

  private static TimeUnit unit(int precision) {
    return switch (Math.ceilDiv(precision, 3)) {
      case 0 -> TimeUnit.SECOND;
      case 1 -> TimeUnit.MILLISECOND;
      case 2 -> TimeUnit.MICROSECOND;
      default -> TimeUnit.NANOSECOND;
    };
  }
}
