package dev.narrows.spark.client;

import dev.narrows.spark.translator.expression.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Seeded rows of Spark's, with the edge values of every type that Narrows has. */
public final class SampleRows {
  public static final List<DataType> ALL_TYPES =
      Stream.of(
              "boolean",
              "tinyint",
              "smallint",
              "int",
              "bigint",
              "float",
              "double",
              "decimal(9,2)",
              "decimal(18,18)",
              "decimal(19,0)",
              "decimal(38,25)",
              "string",
              "binary",
              "date",
              "timestamp",
              "timestamp_ntz",
              "interval year to month",
              "interval day to second",
              "void",
              "array<string>",
              "array<array<decimal(30,2)>>",
              "map<string,array<int>>",
              "struct<a:int,b:struct<c:string,d:array<boolean>>,e:void>",
              "array<struct<a:float,b:map<int,double>>>")
          .map(DataType::fromDDL)
          .toList();

  private static final long[] LONGS = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE};
  private static final double[] DOUBLES = {0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e-310};
  private static final List<String> STRINGS = List.of("", "a", "\0\1", "é€😀", "long ".repeat(20));

  private final Random random = new Random(7);

  private SampleRows() {}

  public static List<InternalRow> of(List<DataType> types, int count) {
    SampleRows samples = new SampleRows();
    return Stream.generate(() -> samples.row(types)).limit(count).toList();
  }

  /** The rows in Spark's own binary form, whose equality tells every bit. */
  public static List<UnsafeRow> copies(Iterator<InternalRow> rows, List<DataType> types) {
    UnsafeProjection projection = UnsafeProjection.create(types.toArray(DataType[]::new));
    List<UnsafeRow> copies = new ArrayList<>();
    rows.forEachRemaining(row -> copies.add(projection.apply(row).copy()));
    return copies;
  }

  private InternalRow row(List<DataType> types) {
    return new GenericInternalRow(types.stream().map(this::valueOrNull).toArray());
  }

  private @Nullable Object valueOrNull(DataType type) {
    return type instanceof NullType || random.nextInt(5) == 0 ? null : value(type);
  }

  private Object value(DataType type) {
    long number = random.nextBoolean() ? random.nextLong() : LONGS[random.nextInt(LONGS.length)];
    double real =
        random.nextBoolean() ? random.nextGaussian() : DOUBLES[random.nextInt(DOUBLES.length)];
    int length = random.nextInt(4);
    if (type instanceof DecimalType decimal) {
      BigInteger greatest = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
      BigInteger unscaled = greatest.shiftRight(length * random.nextInt(30));
      return Decimal.apply(
          new BigDecimal(number < 0 ? unscaled.negate() : unscaled, decimal.scale()),
          decimal.precision(),
          decimal.scale());
    } else if (type instanceof ArrayType array) {
      return array(length, () -> valueOrNull(array.elementType()));
    } else if (type instanceof MapType map) {
      return new ArrayBasedMapData(
          array(length, () -> value(map.keyType())),
          array(length, () -> valueOrNull(map.valueType())));
    } else if (type instanceof StructType) {
      return row(Types.members(type));
    }
    String text = STRINGS.get(random.nextInt(STRINGS.size()));
    return switch (type.typeName()) {
      case "boolean" -> number < 0;
      case "byte" -> (byte) number;
      case "short" -> (short) number;
      case "integer", "date", "interval year to month" -> (int) number;
      case "float" -> (float) real;
      case "double" -> real;
      case "string" -> UTF8String.fromString(text);
      case "binary" -> BigInteger.valueOf(number).toByteArray();
      default -> number;
    };
  }

  private static ArrayData array(int length, Supplier<@Nullable Object> elements) {
    return new GenericArrayData(Stream.generate(elements).limit(length).toArray());
  }
}
