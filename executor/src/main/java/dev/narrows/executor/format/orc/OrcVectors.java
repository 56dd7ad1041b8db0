package dev.narrows.executor.format.orc;

import com.google.common.primitives.Booleans;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.Utf8Strings;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** Turns the library's vectors of one type into ours. */
final class OrcVectors {
  /** The first day on which the Julian and the Gregorian calendar count alike, 15 October 1582. */
  static final long FIRST_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** Spark shifts timestamps before 1900 by a table of its own. */
  private static final long FIRST_SPARK_SECOND =
      Instant.parse("1900-01-02T00:00:00Z").getEpochSecond();

  private final Type type;
  private final @Nullable SparkRules spark;
  private final VectorBuffer buffer;
  private final List<OrcVectors> children;

  OrcVectors(Type type, @Nullable SparkRules spark, MemoryBudget memory) {
    this.type = type;
    this.spark = spark;
    buffer = new VectorBuffer(memory);
    List<Type> parts =
        switch (type) {
          case Type.MapOf map -> map.entry().children();
          case Type.Nested nested -> nested.children();
          default -> List.of();
        };
    children = parts.stream().map(part -> new OrcVectors(part, spark, memory)).toList();
  }

  FlatVector convert(ColumnVector column, int count) {
    // A vector may hold just one value for all its rows.
    boolean isRepeating = column.isRepeating;
    column.flatten(false, null, count);
    if (isRepeating && !column.noNulls) {
      Arrays.fill(column.isNull, column.isNull[0]);
    }
    boolean[] nulls = column.noNulls ? null : Arrays.copyOf(column.isNull, count);
    return switch (column) {
      case LongColumnVector longs -> integers(longs, count, nulls);
      case DoubleColumnVector doubles -> {
        System.arraycopy(doubles.vector, 0, buffer.doubles(count), 0, count);
        yield new DoubleVector(buffer.doubles(count), nulls);
      }
      case BytesColumnVector strings -> strings(strings, count, nulls);
      case DecimalColumnVector decimals -> decimals(decimals, count, nulls);
      case TimestampColumnVector timestamps -> timestamps(timestamps, count, nulls);
      case ListColumnVector lists ->
          lists(lists, children.getFirst().convert(lists.child, lists.childCount), count, nulls);
      case MapColumnVector maps ->
          lists(
              maps, structs(List.of(maps.keys, maps.values), maps.childCount, null), count, nulls);
      case StructColumnVector structs -> structs(List.of(structs.fields), count, nulls);
      default -> throw new AssertionError("No vector of " + type);
    };
  }

  private LongVector integers(LongColumnVector column, int count, boolean @Nullable [] nulls) {
    System.arraycopy(column.vector, 0, buffer.longs(count), 0, count);
    LongVector integers = new LongVector(buffer.longs(count), nulls);
    if (spark != null && type.equals(Type.DATE)) {
      requireFrom(FIRST_DAY, integers, count);
    }
    return integers;
  }

  private BytesVector strings(BytesColumnVector column, int count, boolean @Nullable [] nulls) {
    int[] starts = buffer.starts(count);
    int[] lengths = buffer.lengths(count);
    long end = 0;
    for (int row = 0; row < count; row++) {
      starts[row] = (int) end;
      lengths[row] = nulls != null && nulls[row] ? 0 : column.length[row];
      end += lengths[row];
    }
    byte[] data = buffer.bytes(end);
    for (int row = 0; row < count; row++) {
      if (lengths[row] > 0) {
        System.arraycopy(column.vector[row], column.start[row], data, starts[row], lengths[row]);
      }
    }
    BytesVector strings = new BytesVector(data, starts, lengths, nulls);
    if (type.equals(Type.STRING)) {
      Utf8Strings.require(strings, count, (int) end);
    }
    return strings;
  }

  private FlatVector decimals(DecimalColumnVector column, int count, boolean @Nullable [] nulls) {
    int scale = ((Type.Decimal) type).scale();
    long[] highs = buffer.highs(count);
    long[] lows = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      BigInteger value =
          nulls != null && nulls[row]
              ? BigInteger.ZERO
              : new BigInteger(column.vector[row].getHiveDecimal().bigIntegerBytesScaled(scale));
      highs[row] = value.shiftRight(Long.SIZE).longValue();
      lows[row] = value.longValue();
    }
    return new WideVector(highs, lows, nulls);
  }

  private LongVector timestamps(
      TimestampColumnVector column, int count, boolean @Nullable [] nulls) {
    long[] values = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      // The time has the whole milliseconds. Arrow's writer makes the rest negative before 1970.
      values[row] = column.time[row] * 1000 + Math.floorDiv(column.nanos[row] % 1_000_000, 1000);
    }
    LongVector timestamps = new LongVector(values, nulls);
    if (spark != null) {
      // The library moves them from the writer's zone to that of the process.
      if (!TimeZone.getTimeZone(spark.defaultZone()).hasSameRules(TimeZone.getDefault())) {
        throw QueryException.unsupported("An ORC timestamp for a Spark in another default zone");
      }
      requireFrom(FIRST_SPARK_SECOND * 1_000_000, timestamps, count);
    }
    return timestamps;
  }

  private ListVector lists(
      MultiValuedColumnVector column, Vector elements, int count, boolean @Nullable [] nulls) {
    int[] starts = buffer.starts(count);
    int[] lengths = buffer.lengths(count);
    for (int row = 0; row < count; row++) {
      boolean isNull = nulls != null && nulls[row];
      starts[row] = isNull ? 0 : (int) column.offsets[row];
      lengths[row] = isNull ? 0 : (int) column.lengths[row];
    }
    return new ListVector(starts, lengths, elements, nulls);
  }

  private StructVector structs(List<ColumnVector> fields, int count, boolean @Nullable [] nulls) {
    // The library makes the fields NULL with their struct, but leaves them alone if all are.
    if (nulls != null && !Booleans.contains(nulls, false)) {
      for (ColumnVector field : fields) {
        field.ensureSize(count, false);
        field.isRepeating = false;
        field.noNulls = false;
        Arrays.fill(field.isNull, true);
      }
    }
    Vector[] vectors = new Vector[fields.size()];
    Arrays.setAll(vectors, field -> children.get(field).convert(fields.get(field), count));
    return new StructVector(vectors, nulls);
  }

  private static void requireFrom(long least, LongVector values, int count) {
    if (Bounds.measure(values, count).minimum() < least) {
      throw QueryException.unsupported("Rebasing an old date or timestamp of ORC for Spark");
    }
  }
}
