package dev.narrows.translator.sql.algebra;

import dev.narrows.translator.sql.error.Fault;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** The types of the dialect. Those made here are not nullable until {@link #nullable} says so. */
public final class Types {
  public static final int MAX_PRECISION = 38;
  public static final int MICROSECONDS = 6;
  public static final int NANOSECONDS = 9;

  public static final RelDataTypeFactory FACTORY =
      new SqlTypeFactoryImpl(new Ranges()) {
        @Override
        public Charset getDefaultCharset() {
          return StandardCharsets.UTF_8;
        }

        @Override
        public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
          return isWholeNumeric(type)
              ? canonize(new WholeNumeric(nullable))
              : super.createTypeWithNullability(type, nullable);
        }
      };

  public static final RelDataType BOOLEAN = FACTORY.createSqlType(SqlTypeName.BOOLEAN);
  public static final RelDataType TINYINT = FACTORY.createSqlType(SqlTypeName.TINYINT);
  public static final RelDataType SMALLINT = FACTORY.createSqlType(SqlTypeName.SMALLINT);
  public static final RelDataType INTEGER = FACTORY.createSqlType(SqlTypeName.INTEGER);
  public static final RelDataType BIGINT = FACTORY.createSqlType(SqlTypeName.BIGINT);
  public static final RelDataType REAL = FACTORY.createSqlType(SqlTypeName.REAL);
  public static final RelDataType DOUBLE = FACTORY.createSqlType(SqlTypeName.DOUBLE);

  /**
   * A double where PostgreSQL has a numeric: an average of integers, or what is computed from one.
   * It differs from {@link #DOUBLE} only in that it rounds ties away from zero.
   */
  public static final RelDataType MEAN = FACTORY.createSqlType(SqlTypeName.FLOAT);

  /**
   * A bigint, for speed, where PostgreSQL has a type with fractions: a field of a date, a sign, or
   * what is computed from one. It differs from {@link #BIGINT} only in that division is exact.
   */
  public static final RelDataType WHOLE_NUMERIC =
      FACTORY.createTypeWithNullability(new WholeNumeric(false), false);

  public static final RelDataType TEXT = FACTORY.createSqlType(SqlTypeName.VARCHAR);
  public static final RelDataType BINARY = FACTORY.createSqlType(SqlTypeName.VARBINARY);
  public static final RelDataType DATE = FACTORY.createSqlType(SqlTypeName.DATE);
  public static final RelDataType TIMESTAMP = timestamp(MICROSECONDS, false);

  public static final RelDataType INTERVAL = interval(MICROSECONDS);
  public static final RelDataType UUID = FACTORY.createSqlType(SqlTypeName.UUID);

  private Types() {}

  public static RelDataType decimal(int precision, int scale) {
    return FACTORY.createSqlType(SqlTypeName.DECIMAL, precision, scale);
  }

  /** A decimal with this scale, and as many of these whole digits as there is room for. */
  public static RelDataType decimalWithRoom(int wholeDigits, int scale) {
    if (scale > MAX_PRECISION) {
      throw Fault.unsupported(
          "a decimal with " + scale + " fractional digits",
          "round an operand, or cast it to double");
    }
    return decimal(Math.clamp(wholeDigits + scale, 1, MAX_PRECISION), scale);
  }

  public static int wholeDigits(RelDataType decimal) {
    return decimal.getPrecision() - decimal.getScale();
  }

  public static RelDataType time(int precision) {
    return FACTORY.createSqlType(SqlTypeName.TIME, precision);
  }

  public static RelDataType timestamp(int precision, boolean zoned) {
    return FACTORY.createSqlType(
        zoned ? SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE : SqlTypeName.TIMESTAMP, precision);
  }

  public static RelDataType monthInterval() {
    return FACTORY.createSqlIntervalType(
        new SqlIntervalQualifier(TimeUnit.YEAR, TimeUnit.MONTH, SqlParserPos.ZERO));
  }

  public static RelDataType dayInterval(int precision) {
    return intervalFrom(TimeUnit.DAY, precision);
  }

  /** Months, days and time. Calcite has no such type, so one that we don't use stands for it. */
  public static RelDataType interval(int precision) {
    return intervalFrom(TimeUnit.HOUR, precision);
  }

  private static RelDataType intervalFrom(TimeUnit start, int precision) {
    return FACTORY.createSqlIntervalType(
        new SqlIntervalQualifier(
            start,
            RelDataType.PRECISION_NOT_SPECIFIED,
            TimeUnit.SECOND,
            precision,
            SqlParserPos.ZERO));
  }

  /** A floating-point type at double precision. */
  public static RelDataType widened(RelDataType type) {
    return same(type, REAL) ? DOUBLE : type;
  }

  /** Whether it has 64 bits, as {@link #WHOLE_NUMERIC} does too. */
  public static boolean isBigint(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.BIGINT;
  }

  public static boolean isWholeNumeric(RelDataType type) {
    return type instanceof WholeNumeric;
  }

  public static boolean isZoned(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
  }

  public static RelDataType nullable(RelDataType type, boolean nullable) {
    return type.isNullable() == nullable ? type : FACTORY.createTypeWithNullability(type, nullable);
  }

  /** Whether two types differ in nothing but nullability and the names of fields. */
  public static boolean same(RelDataType left, RelDataType right) {
    return left.getSqlTypeName() == right.getSqlTypeName()
        && left.getPrecision() == right.getPrecision()
        && left.getScale() == right.getScale()
        && isWholeNumeric(left) == isWholeNumeric(right)
        && NestedTypes.haveSameParts(left, right);
  }

  /** A row type. Its fields are known by position: their names for the user are kept elsewhere. */
  public static RelDataType row(List<RelDataType> fields) {
    return FACTORY.createStructType(
        fields, IntStream.range(0, fields.size()).mapToObj(index -> "$" + index).toList());
  }

  /** The type's name in messages. */
  public static String name(RelDataType type) {
    return switch (Family.of(type)) {
      case FLOAT -> same(type, REAL) ? "real" : "double";
      case LIST, MAP, STRUCT -> NestedTypes.name(type);
      case INTEGER -> type.getSqlTypeName().name().toLowerCase(Locale.ROOT);
      case DECIMAL -> "decimal(" + type.getPrecision() + "," + type.getScale() + ")";
      case TIMESTAMP -> isZoned(type) ? "timestamptz" : "timestamp";

      default -> Family.of(type).name().toLowerCase(Locale.ROOT);
    };
  }

  private static final class Ranges extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName name) {
      return switch (name) {
        case DECIMAL -> MAX_PRECISION;
        case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> NANOSECONDS;
        default -> super.getMaxPrecision(name);
      };
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? MAX_PRECISION : super.getMaxScale(name);
    }
  }
}
