package dev.narrows.server.session;

import dev.narrows.executor.format.arrow.StoredTypes;
import java.sql.Types;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The types of results as SQL, JDBC and ODBC know them. Their sizes are digits or characters. */
public enum ColumnType {
  BOOLEAN(Types.BIT, 1),
  TINYINT(Types.TINYINT, 3),
  SMALLINT(Types.SMALLINT, 5),
  INTEGER(Types.INTEGER, 10),
  BIGINT(Types.BIGINT, 19),
  REAL(Types.REAL, 7),
  DOUBLE(Types.DOUBLE, 15),
  DECIMAL(Types.DECIMAL, 38),
  VARCHAR(Types.VARCHAR, Integer.MAX_VALUE),
  BYTEA(Types.VARBINARY, Integer.MAX_VALUE),
  UUID(Types.BINARY, 16),
  DATE(Types.DATE, 10),
  TIME(Types.TIME, 18),
  TIMESTAMP(Types.TIMESTAMP, 29),
  TIMESTAMPTZ(Types.TIMESTAMP, 35),
  INTERVAL(Types.OTHER, 49),
  LIST(Types.ARRAY, 0),
  MAP(Types.OTHER, 0),
  STRUCT(Types.STRUCT, 0);

  private final int code;
  private final int mostPrecision;

  ColumnType(int code, int mostPrecision) {
    this.code = code;
    this.mostPrecision = mostPrecision;
  }

  /** The column is of a type that results have. */
  public static ColumnType of(Field column) {
    return switch (column.getType()) {
      case ArrowType.Bool _ -> BOOLEAN;
      case ArrowType.Int integer ->
          switch (integer.getBitWidth()) {
            case Byte.SIZE -> TINYINT;
            case Short.SIZE -> SMALLINT;
            case Integer.SIZE -> INTEGER;
            default -> BIGINT;
          };
      case ArrowType.FloatingPoint number ->
          number.getPrecision() == FloatingPointPrecision.DOUBLE ? DOUBLE : REAL;
      case ArrowType.Decimal _ -> DECIMAL;
      case ArrowType.Utf8 _ -> VARCHAR;
      case ArrowType.Date _ -> DATE;
      case ArrowType.Time _ -> TIME;
      case ArrowType.Timestamp time -> time.getTimezone() == null ? TIMESTAMP : TIMESTAMPTZ;
      case ArrowType.Duration _, ArrowType.Interval _ -> INTERVAL;
      case ArrowType.List _ -> LIST;
      case ArrowType.Map _ -> MAP;
      case ArrowType.Struct _ -> STRUCT;
      default -> column.getMetadata().containsValue("arrow.uuid") ? UUID : BYTEA;
    };
  }

  /** As a cast would write it. */
  public static String fullName(Field column) {
    ColumnType type = of(column);
    List<Field> parts = column.getChildren();
    return switch (type) {
      case DECIMAL -> "decimal(%d,%d)".formatted(precision(column), scale(column));
      case TIME, TIMESTAMP, TIMESTAMPTZ ->
          type.sqlName() + (scale(column) == 6 ? "" : "(" + scale(column) + ")");
      case LIST -> fullName(parts.getFirst()) + "[]";
      case MAP ->
          parts.getFirst().getChildren().stream()
              .map(ColumnType::fullName)
              .collect(Collectors.joining(", ", "map(", ")"));
      case STRUCT ->
          parts.stream()
              .map(part -> part.getName() + " " + fullName(part))
              .collect(Collectors.joining(", ", "struct(", ")"));
      default -> type.sqlName();
    };
  }

  public static int precision(Field column) {
    return column.getType() instanceof ArrowType.Decimal decimal
        ? decimal.getPrecision()
        : of(column).mostPrecision;
  }

  /** The digits after the point, of a number or of seconds. */
  public static int scale(Field column) {
    return switch (column.getType()) {
      case ArrowType.Decimal decimal -> decimal.getScale();
      case ArrowType.Time time -> StoredTypes.precisionOf(time.getUnit());
      case ArrowType.Timestamp time -> StoredTypes.precisionOf(time.getUnit());
      default -> 0;
    };
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** One of {@link Types}. */
  public int code() {
    return code;
  }

  public int mostPrecision() {
    return mostPrecision;
  }

  public boolean isNumber() {
    return isExactNumber() || this == REAL || this == DOUBLE;
  }

  public boolean isExactNumber() {
    return EnumSet.of(TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL).contains(this);
  }

  public boolean hasSeconds() {
    return this == TIME || this == TIMESTAMP || this == TIMESTAMPTZ;
  }
}
