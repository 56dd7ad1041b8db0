package dev.narrows.executor.format.arrow;

import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Type;
import java.util.List;
import java.util.function.IntSupplier;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Our type for each of Arrow's, and how Arrow lays it out. */
public final class StoredTypes {
  private static final int UNSIGNED_LONG_DIGITS = 20;

  private StoredTypes() {}

  /** Throws {@code UNSUPPORTED} for a type that we have none for. */
  public static Type of(Field column) {
    List<Type> children = column.getChildren().stream().map(StoredTypes::of).toList();
    ArrowType stored = storageOf(column);
    if (column.getDictionary() != null && !children.isEmpty()) {
      throw QueryException.unsupported("An Arrow dictionary of nested values");
    }
    return switch (stored) {
      case ArrowType.Null _ -> Type.INTEGER;
      case ArrowType.Bool _ -> Type.BOOLEAN;
      case ArrowType.Int integer ->
          integer(integer.getBitWidth() * (integer.getIsSigned() ? 1 : 2));
      case ArrowType.FloatingPoint number ->
          number.getPrecision() == FloatingPointPrecision.DOUBLE ? Type.DOUBLE : Type.REAL;
      case ArrowType.Decimal decimal
          when decimal.getBitWidth() == 128
              && decimal.getScale() >= 0
              && decimal.getScale() <= decimal.getPrecision() ->
          new Type.Decimal(decimal.getPrecision(), decimal.getScale());
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> Type.STRING;
      case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _ -> Type.BINARY;
      case ArrowType.FixedSizeBinary bytes ->
          column.getMetadata().containsValue("arrow.uuid")
              ? Type.UUID
              : new Type.FixedBinary(bytes.getByteWidth());
      case ArrowType.Date _ -> Type.DATE;
      case ArrowType.Time time -> new Type.Time(precisionOf(time.getUnit()));
      case ArrowType.Timestamp timestamp ->
          new Type.Timestamp(
              precisionOf(timestamp.getUnit()), !Strings.isNullOrEmpty(timestamp.getTimezone()));
      case ArrowType.Duration duration -> new Type.DayInterval(precisionOf(duration.getUnit()));
      case ArrowType.Interval interval when interval.getUnit() != IntervalUnit.DAY_TIME ->
          interval.getUnit() == IntervalUnit.YEAR_MONTH
              ? Type.MONTH_INTERVAL
              : new Type.Interval(9);
      case ArrowType.List _, ArrowType.LargeList _, ArrowType.FixedSizeList _ ->
          new Type.ListOf(children.getFirst());
      case ArrowType.Map _ -> {
        List<Type> entry = ((Type.Struct) children.getFirst()).children();
        yield new Type.MapOf(entry.getFirst(), entry.getLast());
      }
      case ArrowType.Struct _ ->
          new Type.Struct(
              Streams.zip(
                      column.getChildren().stream().map(Field::getName),
                      children.stream(),
                      dev.narrows.executor.type.Field::new)
                  .toList());
      default -> throw QueryException.unsupported("The Arrow type " + stored);
    };
  }

  static ArrowType storageOf(Field column) {
    return column.getType() instanceof ArrowType.ExtensionType extension
        ? extension.storageType()
        : column.getType();
  }

  public static int precisionOf(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 0;
      case MILLISECOND -> 3;
      case MICROSECOND -> 6;
      case NANOSECOND -> 9;
    };
  }

  static boolean isView(ArrowType stored) {
    return stored instanceof ArrowType.Utf8View || stored instanceof ArrowType.BinaryView;
  }

  /** With that of validity, and without those of its children. */
  static int bufferCount(ArrowType stored, IntSupplier dataBuffersOfViews) {
    return TypeLayout.getTypeBufferCount(stored)
        + (isView(stored) ? dataBuffersOfViews.getAsInt() : 0);
  }

  /** That of a value, or of an offset if values have any length. */
  static int bitWidth(ArrowType stored) {
    return stored instanceof ArrowType.Decimal decimal
        ? decimal.getBitWidth()
        : TypeLayout.getTypeLayout(stored).getBufferLayouts().get(1).getTypeBitWidth();
  }

  private static Type integer(int bits) {
    return switch (bits) {
      case Byte.SIZE -> Type.TINYINT;
      case Short.SIZE -> Type.SMALLINT;
      case Integer.SIZE -> Type.INTEGER;
      case Long.SIZE -> Type.BIGINT;
      default -> new Type.Decimal(UNSIGNED_LONG_DIGITS, 0);
    };
  }
}
