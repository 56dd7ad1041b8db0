package dev.narrows.executor.format.arrow;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.time.Ticks;
import dev.narrows.executor.type.Int128;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one stretch of numbers, dates, times or intervals. It refuses a value that its type cannot
 * hold, since kernels rely on that.
 */
final class NumberDecoder {
  private final MemorySegment source;
  private final int from;
  private final int count;
  private final boolean @Nullable [] nulls;
  private final VectorBuffer buffer;

  NumberDecoder(
      MemorySegment source, int from, int count, boolean @Nullable [] nulls, VectorBuffer buffer) {
    this.source = source;
    this.from = from;
    this.count = count;
    this.nulls = nulls;
    this.buffer = buffer;
  }

  FlatVector read(Type type, ArrowType stored) {
    return switch (stored) {
      case ArrowType.Bool _ -> new LongVector(bits(), nulls);
      case ArrowType.Int integer when type instanceof Type.Decimal -> unsignedLongs(integer);
      case ArrowType.Int integer -> new LongVector(integers(integer), nulls);
      case ArrowType.FloatingPoint number ->
          new DoubleVector(
              switch (number.getPrecision()) {
                case HALF -> halfFloats();
                case SINGLE -> floats();
                case DOUBLE -> doubles();
              },
              nulls);
      case ArrowType.Decimal _ -> decimals((Type.Decimal) type);
      case ArrowType.Date date when date.getUnit() == DateUnit.DAY -> new LongVector(ints(), nulls);
      case ArrowType.Date _ -> days();
      case ArrowType.Time time -> times((Type.Time) type, time);
      case ArrowType.Timestamp timestamp -> ticks(longs(), timestamp.getUnit(), type);
      case ArrowType.Duration duration -> ticks(longs(), duration.getUnit(), type);
      case ArrowType.Interval interval when interval.getUnit() == IntervalUnit.YEAR_MONTH ->
          new LongVector(ints(), nulls);
      case ArrowType.Interval _ -> type.equals(Type.MONTH_INTERVAL) ? months() : intervals(type);
      default -> throw new AssertionError("Not a number: " + stored);
    };
  }

  /** An unsigned one of 64 bits keeps its bits. */
  long[] integers(ArrowType.Int stored) {
    int bits = stored.getBitWidth();
    long[] values =
        switch (bits) {
          case Byte.SIZE -> bytes();
          case Short.SIZE -> shorts();
          case Integer.SIZE -> ints();
          default -> longs();
        };
    for (int row = 0; !stored.getIsSigned() && row < count; row++) {
      values[row] &= -1L >>> (Long.SIZE - bits);
    }
    return values;
  }

  private FlatVector unsignedLongs(ArrowType.Int stored) {
    long[] highs = buffer.highs(count);
    Arrays.fill(highs, 0, count, 0);
    return new WideVector(highs, integers(stored), nulls).narrowed(count);
  }

  private double[] halfFloats() {
    double[] values = buffer.doubles(count);
    for (int row = 0; row < count; row++) {
      values[row] = Float.float16ToFloat(source.getAtIndex(JAVA_SHORT_UNALIGNED, index(row)));
    }
    return values;
  }

  private LongVector days() {
    long[] values = longs();
    for (int row = 0; row < count; row++) {
      values[row] = Math.floorDiv(values[row], IntervalValue.SECONDS_PER_DAY * 1000L);
      require(isNull(row) || values[row] == (int) values[row], Type.DATE);
    }
    return new LongVector(values, nulls);
  }

  private long[] bits() {
    long[] values = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      values[row] = ColumnDecoder.bit(source, from + row);
    }
    return values;
  }

  private long[] bytes() {
    long[] values = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      values[row] = source.getAtIndex(JAVA_BYTE, index(row));
    }
    return values;
  }

  private long[] shorts() {
    long[] values = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      values[row] = source.getAtIndex(JAVA_SHORT_UNALIGNED, index(row));
    }
    return values;
  }

  private long[] ints() {
    long[] values = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      values[row] = source.getAtIndex(JAVA_INT_UNALIGNED, index(row));
    }
    return values;
  }

  private long[] longs() {
    long[] values = buffer.longs(count);
    MemorySegment.copy(source, JAVA_LONG_UNALIGNED, index(0) * Long.BYTES, values, 0, count);
    return values;
  }

  private double[] floats() {
    double[] values = buffer.doubles(count);
    for (int row = 0; row < count; row++) {
      values[row] = source.getAtIndex(JAVA_FLOAT_UNALIGNED, index(row));
    }
    return values;
  }

  private double[] doubles() {
    double[] values = buffer.doubles(count);
    MemorySegment.copy(source, JAVA_DOUBLE_UNALIGNED, index(0) * Double.BYTES, values, 0, count);
    return values;
  }

  /** Sixteen bytes for each value, and zero for a NULL. */
  private WideVector halves() {
    long[] lows = buffer.longs(count);
    long[] highs = buffer.highs(count);
    for (int row = 0; row < count; row++) {
      long mask = isNull(row) ? 0 : -1;
      lows[row] = source.getAtIndex(JAVA_LONG_UNALIGNED, 2 * index(row)) & mask;
      highs[row] = source.getAtIndex(JAVA_LONG_UNALIGNED, 2 * index(row) + 1) & mask;
    }
    return new WideVector(highs, lows, nulls);
  }

  private FlatVector decimals(Type.Decimal type) {
    WideVector wide = halves();
    long[] highs = wide.highs();
    long[] lows = wide.lows();
    BigInteger greatest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    long high = greatest.shiftRight(Long.SIZE).longValue();
    long low = greatest.longValue();
    for (int row = 0; row < count; row++) {
      // The low half of 10^n - 1 is odd, so its negation carries nothing into the high one.
      require(
          Int128.compare(highs[row], lows[row], high, low) <= 0
              && Int128.compare(highs[row], lows[row], ~high, -low) >= 0,
          type);
    }
    return wide.narrowed(count);
  }

  private LongVector months() {
    WideVector wide = halves();
    long[] months = wide.lows();
    for (int row = 0; row < count; row++) {
      require(months[row] >>> Integer.SIZE == 0 && wide.highs()[row] == 0, Type.MONTH_INTERVAL);
      months[row] = (int) months[row];
    }
    return new LongVector(months, nulls);
  }

  private FlatVector intervals(Type type) {
    WideVector wide = halves();
    long[] highs = wide.highs();
    long[] lows = wide.lows();
    long step = Math.powExact(10L, Math.max(0, 9 - Ticks.precisionOf(type)));
    for (int row = 0; row < count; row++) {
      int months = (int) lows[row];
      IntervalValue value = IntervalValue.of(months, lows[row] >> Integer.SIZE, 0, highs[row]);
      require(value.fits() && highs[row] % step == 0, type);
      highs[row] = value.high();
      lows[row] = value.low();
    }
    return wide.narrowed(count);
  }

  private LongVector times(Type.Time type, ArrowType.Time stored) {
    LongVector times =
        ticks(stored.getBitWidth() == Long.SIZE ? longs() : ints(), stored.getUnit(), type);
    long day = IntervalValue.SECONDS_PER_DAY * Math.powExact(10L, type.precision());
    require(new Bounds(0, day).contains(Bounds.measure(times, count)), type);
    return times;
  }

  private LongVector ticks(long[] units, TimeUnit unit, Type type) {
    int spareDigits = StoredTypes.precisionOf(unit) - Ticks.precisionOf(type);
    long divisor = Math.powExact(10L, Math.max(0, spareDigits));
    long factor = Math.powExact(10L, Math.max(0, -spareDigits));
    for (int row = 0; divisor != factor && row < count; row++) {
      if (!isNull(row)) {
        long ticks = units[row] / divisor * factor;
        require(ticks / factor * divisor == units[row], type);
        units[row] = ticks;
      }
    }
    return new LongVector(units, nulls);
  }

  private long index(int row) {
    return (long) from + row;
  }

  private boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  private static void require(boolean fits, Type type) {
    if (!fits) {
      throw new QueryException(ErrorCode.OUT_OF_RANGE, "A value does not fit its type, " + type);
    }
  }
}
