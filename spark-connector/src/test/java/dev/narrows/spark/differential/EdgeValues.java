package dev.narrows.spark.differential;

import dev.narrows.spark.translator.expression.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.unsafe.types.UTF8String;

/** For each type, the values at which functions tend to go wrong, and some random ones. */
public final class EdgeValues {
  private static final int RANDOM_VALUES = 12;
  private static final int NESTED_VALUES = 30;

  private static final long[] INTEGERS = {
    0,
    1,
    -1,
    2,
    -2,
    3,
    5,
    -5,
    7,
    10,
    15,
    25,
    31,
    32,
    63,
    64,
    100,
    127,
    -128,
    128,
    255,
    256,
    1000,
    32767,
    -32768,
    65536,
    16777217,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 31,
    (1L << 53) + 1,
    Long.MAX_VALUE,
    Long.MIN_VALUE,
    Long.MAX_VALUE - 1
  };

  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    2,
    10,
    0.1,
    2.675,
    1.005,
    0.001,
    9.999e-4,
    1e7,
    9999999,
    123456.789,
    127.5,
    -128.9,
    2147483647.5,
    -2147483648.5,
    0x1p63,
    -0x1p63,
    1e23,
    1e-7,
    Math.PI,
    Float.MAX_VALUE,
    Float.MIN_VALUE,
    Double.MAX_VALUE,
    -Double.MAX_VALUE,
    Double.MIN_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private static final List<String> STRINGS =
      List.of(
          "",
          " ",
          "a",
          "A",
          "ab",
          "abc",
          "abcabc",
          "Hello World",
          "  padded  ",
          "\ttab\n",
          "a,b,,c",
          "a.b",
          "50%_\\",
          "0",
          "1",
          "-1",
          " 12 ",
          "1.5",
          "1e3",
          "true",
          "NaN",
          "2020-02-29",
          "2020-02-29 12:34:56.789",
          "\u0000",
          "é",
          "añø",
          "Straße",
          "İıſ",
          "ΟΔΟΣ",
          "日本語",
          "a😀b",
          "e\u0301",
          "The quick brown fox jumps over the lazy dog, and runs far away over the hill");

  private static final List<String> DATES =
      List.of(
          "1970-01-01",
          "1969-12-31",
          "2000-02-29",
          "2020-01-31",
          "2020-12-31",
          "2021-01-03",
          "2021-02-28",
          "2024-12-30",
          "2022-03-27",
          "2018-11-04",
          "1900-03-01",
          "1582-10-10",
          "0001-01-01",
          "0000-12-31",
          "-0044-03-15",
          "9999-12-31",
          "+10000-01-01",
          "+270000-02-03");

  private static final List<String> INSTANTS =
      List.of(
          "1970-01-01T00:00:00Z",
          "1969-12-31T23:59:59.999999Z",
          "2000-02-29T12:34:56.789Z",
          "2020-01-31T23:30:00.5Z",
          "2022-03-27T01:00:00Z",
          "2022-03-27T02:30:00Z",
          "2022-10-30T00:20:00Z",
          "2022-10-30T01:20:00Z",
          "2021-03-14T10:00:00Z",
          "2021-11-07T08:30:00Z",
          "2021-11-07T09:30:00Z",
          "1883-11-18T12:00:00.000001Z",
          "1582-10-10T00:00:00Z",
          "0001-01-01T00:00:00Z",
          "-0044-03-15T06:00:00Z",
          "2100-07-01T00:00:00Z",
          "9999-12-31T23:59:59.999999Z");

  private final Random random;

  public EdgeValues(Random random) {
    this.random = random;
  }

  /** In the form that Spark has inside a row. The first is NULL. */
  public List<Object> of(DataType type) {
    List<Object> values = new ArrayList<>();
    values.add(null);
    present(type).forEach(values::add);
    return values;
  }

  private Stream<?> present(DataType type) {
    return switch (type instanceof DecimalType
        ? "decimal"
        : type.typeName().replaceAll("(year|month)( to month)?", "months")) {
      case "void" -> Stream.of();
      case "boolean" -> Stream.of(true, false);
      case "byte" -> integers(Byte.SIZE).map(Long::byteValue);
      case "short" -> integers(Short.SIZE).map(Long::shortValue);
      case "integer", "interval months" -> integers(Integer.SIZE).map(Long::intValue);
      case "long" -> integers(Long.SIZE);
      case "float" -> doubles().map(Double::floatValue);
      case "double" -> doubles();
      case "decimal" -> decimals((DecimalType) type);
      case "string" -> STRINGS.stream().map(UTF8String::fromString);
      case "binary" ->
          Stream.concat(
              STRINGS.stream().limit(8).map(text -> text.getBytes(StandardCharsets.UTF_8)),
              some(this::bytes));
      case "date" ->
          Stream.concat(
              DATES.stream().map(date -> (int) LocalDate.parse(date).toEpochDay()),
              some(() -> random.nextInt(-30_000, 30_000)));
      case "timestamp", "timestamp_ntz" -> timestamps();
      case "array" -> arrays(of(((ArrayType) type).elementType()));
      case "map" -> maps((MapType) type);
      case "struct" -> structs(Types.members(type).stream().map(this::of).toList());
      default -> dayIntervals((DayTimeIntervalType) type);
    };
  }

  private <T> Stream<T> some(Supplier<T> value) {
    return Stream.generate(value).limit(RANDOM_VALUES);
  }

  private Stream<Long> integers(int bits) {
    int unused = Long.SIZE - bits;
    return Stream.concat(
        LongStream.of(INTEGERS).filter(value -> (value << unused) >> unused == value).boxed(),
        some(() -> random.nextLong() >> random.nextInt(unused, Long.SIZE)));
  }

  private Stream<Double> doubles() {
    return Stream.concat(
        Arrays.stream(DOUBLES).boxed(),
        some(() -> random.nextGaussian() * Math.pow(10, random.nextInt(-8, 20))));
  }

  private Stream<Decimal> decimals(DecimalType type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger one = BigInteger.TEN.pow(type.scale());
    BigInteger half = one.shiftRight(1);
    Stream<BigInteger> edges =
        Stream.of(
                BigInteger.ZERO,
                BigInteger.ONE,
                BigInteger.valueOf(5),
                one,
                half,
                one.add(half),
                one.shiftLeft(1).add(half),
                limit.subtract(BigInteger.ONE),
                limit.shiftRight(1),
                BigInteger.ONE.shiftLeft(63))
            .flatMap(value -> Stream.of(value, value.negate()));
    return Stream.concat(
            edges,
            some(
                () ->
                    new BigInteger(random.nextInt(1, limit.bitLength() + 1), random)
                        .mod(limit)
                        .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1))))
        .filter(value -> value.abs().compareTo(limit) < 0)
        .distinct()
        .map(
            value ->
                Decimal.apply(new BigDecimal(value, type.scale()), type.precision(), type.scale()));
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(1, 70)];
    random.nextBytes(bytes);
    return bytes;
  }

  private Stream<Long> timestamps() {
    return Stream.concat(
        INSTANTS.stream()
            .map(Instant::parse)
            .map(instant -> (instant.getEpochSecond() * 1_000_000) + (instant.getNano() / 1000)),
        some(() -> random.nextLong(-2_000_000_000_000_000L, 3_000_000_000_000_000L)));
  }

  /** Each is a whole number of the type's last field. */
  private Stream<Long> dayIntervals(DayTimeIntervalType type) {
    long unit = new long[] {86_400_000_000L, 3_600_000_000L, 60_000_000L, 1}[type.endField()];
    Stream<Long> everyday =
        LongStream.of(1_000_000, -1_500_000, 3_600_000_000L, 86_400_000_000L, -90_061_000_001L)
            .boxed();
    return Stream.concat(everyday, integers(Long.SIZE))
        .map(value -> value - (value % unit))
        .distinct();
  }

  private Stream<ArrayData> arrays(List<Object> elements) {
    return IntStream.range(0, NESTED_VALUES)
        .mapToObj(index -> new GenericArrayData(picks(elements, index % 6).toArray()));
  }

  private Stream<MapData> maps(MapType type) {
    List<Object> keys =
        of(type.keyType()).stream()
            .filter(key -> key != null && !key.toString().equals("-0.0"))
            .toList();
    List<Object> values = of(type.valueType());
    return IntStream.range(0, NESTED_VALUES)
        .mapToObj(
            index -> {
              Object[] own = picks(keys, index % 5).distinct().toArray();
              return new ArrayBasedMapData(
                  new GenericArrayData(own),
                  new GenericArrayData(picks(values, own.length).toArray()));
            });
  }

  private Stream<InternalRow> structs(List<List<Object>> fields) {
    return IntStream.range(0, NESTED_VALUES)
        .mapToObj(
            index ->
                new GenericInternalRow(
                    fields.stream().flatMap(field -> picks(field, 1)).toArray()));
  }

  /** Half come from the first few values, so that nested values have NULLs and repeats. */
  private Stream<Object> picks(List<Object> values, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            index ->
                values.get(
                    random.nextInt(
                        random.nextBoolean() ? Math.min(4, values.size()) : values.size())));
  }
}
